import type { ReactNode } from "react";
import type { Baseline } from "@/lib/engines/audit/facts";
import type { JudgedTask } from "@/lib/engines/audit/judgement";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { TextField } from "../ui/field";
import { FormButton } from "../ui/form-button";
import { Link } from "../ui/link";
import { Facts, Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { FlowChoice } from "./flows";
import { auditPath } from "./paths";
import type { AuditScreen } from "./screen";
import { Priority } from "./task-matrix";
import { Guess } from "./verdicts";

type TaskProps = AuditScreen & { judged: JudgedTask };

const GUESSES: Partial<Record<Baseline["source"], string>> = { task: "derived", slug: "the folder's" };
const MOST_COMMITS_SHOWN = 8;

function BaselineFact({ judged: { task, baseline }, actions }: TaskProps): ReactNode {
  const guess = GUESSES[baseline.source];
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
      <p className="min-w-0 flex-1 basis-44">
        {baseline.commit ? <Code>{shortCommit(baseline.commit)}</Code> : "None"} {guess && <Guess>{guess}</Guess>}
        <Aside>{baseline.reason}</Aside>
      </p>
      {actions && (
        <FormButton
          label="Set baseline"
          title="Set this task's baseline"
          description="Winnow reads the task again, and looks for red flags between that commit and the head."
          submit="Set it"
          action={actions.setBaseline.bind(null, task.path)}
        >
          <TextField
            label="The last commit before the work began"
            name="commit"
            spellCheck={false}
            defaultValue={baseline.commit?.slice(0, 12)}
            hint="A commit or a branch. Leave it empty to let Winnow derive it."
          />
        </FormButton>
      )}
    </div>
  );
}

function Commits({ commits }: Pick<JudgedTask, "commits">): ReactNode {
  if (commits.length === 0) return "No commit shows it";
  return (
    <ul>
      {commits.slice(0, MOST_COMMITS_SHOWN).map(({ commit, message }) => (
        <li key={commit}>
          <Code>{shortCommit(commit)}</Code> {message.split("\n")[0]}
        </li>
      ))}
      {commits.length > MOST_COMMITS_SHOWN && <li>and {plural(commits.length - MOST_COMMITS_SHOWN, "more commit")}</li>}
    </ul>
  );
}

export function TaskFacts(props: TaskProps): ReactNode {
  const { base, number, judged, actions } = props;
  const { task, commits, missingDeliverables, bugs } = judged;
  const ticked = task.subtasks.filter(({ isTicked }) => isTicked).length;
  const bugLinks = bugs.map((id) => (
    <Link key={id} className="link whitespace-nowrap" href={`${auditPath(base, number, { tab: "bugs" })}#${id}`}>
      {id}
    </Link>
  ));
  return (
    <Section title="The task">
      <div className="rounded-lg border p-3">
        <Facts
          of={{
            Declared: task.status || "Nothing",
            Priority: (
              <>
                <Priority task={task} />
                <Aside>{task.prioritySource.reason}</Aside>
              </>
            ),
            Type: task.type || null,
            Complexity: task.complexity || null,
            "Depends on": task.dependencies.join(", ") || null,
            "Spec sections": task.specSections.join("; ") || null,
            Subtasks: task.subtasks.length > 0 ? `${ticked} of ${task.subtasks.length} ticked` : null,
            "Not delivered": missingDeliverables.length > 0 ? <Code>{missingDeliverables.join(", ")}</Code> : null,
            Baseline: <BaselineFact {...props} />,
            Implementation: <Commits commits={commits} />,
            Verification: judged.verification,
            "End to end": <FlowChoice judged={judged} actions={actions} />,
            Bugs: bugs.length > 0 ? <span className="flex flex-wrap gap-x-2">{bugLinks}</span> : null,
          }}
        />
      </div>
    </Section>
  );
}
