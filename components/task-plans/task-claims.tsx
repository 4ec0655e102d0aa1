import { FlaskConical, FlaskConicalOff } from "lucide-react";
import type { ReactNode } from "react";
import { fieldsOf } from "@/lib/formats/task-plan/entry-edits";
import type { PlanTask, TddEntry } from "@/lib/formats/task-plan/model";
import { CodeLines } from "../harness/review/code-lines";
import { Badge } from "../ui/badge";
import { Facts, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";
import { ClaimDialog, DISPOSITION_WORDS } from "./claim-dialog";
import type { PlanReview } from "./parts";
import { DialogButton } from "./plan-dialog";

interface ClaimsProps {
  shown: PlanReview;
  task: PlanTask;
}

function Claim({ shown, task, entry }: ClaimsProps & { entry: TddEntry }): ReactNode {
  const { requirement, disposition, file, givenWhenThen, skeleton, coveredBy, reason } = entry;
  const hasTest = fieldsOf(disposition).includes("skeleton");
  return (
    <li className="space-y-2 px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <Badge tone={hasTest ? "accent" : "warn"} icon={hasTest ? FlaskConical : FlaskConicalOff}>
          {DISPOSITION_WORDS.get(disposition) ?? "No known disposition"}
        </Badge>
        <span className="wrap-anywhere min-w-0 flex-1 font-mono text-muted text-xs">{disposition}</span>
        <DialogButton
          shown={shown}
          variant="quiet"
          label="Change…"
          dialog={(props) => <ClaimDialog {...props} task={task} entry={entry} />}
        />
      </div>
      <Facts
        of={{
          For: requirement || null,
          In: file ? <Code>{file}</Code> : null,
          Shows: givenWhenThen || null,
          "Covered by": coveredBy ? <Code>{coveredBy}</Code> : null,
          Reason: reason || null,
        }}
      />
      {skeleton && (
        <div className="rounded-md border bg-panel">
          <CodeLines source={skeleton} />
        </div>
      )}
    </li>
  );
}

export function TaskClaims({ shown, task }: ClaimsProps): ReactNode {
  const entries = task.tddSpec ?? [];
  return (
    <Section
      title="How it is tested"
      lead={entries.length === 0 && "The plan says nothing of this task's tests."}
      action={
        <DialogButton
          shown={shown}
          variant="quiet"
          label="Add…"
          dialog={(props) => <ClaimDialog {...props} task={task} entry={null} />}
        />
      }
    >
      {entries.length > 0 && (
        <Rows>
          {entries.map((entry) => (
            <Claim key={entry.at.join()} shown={shown} task={task} entry={entry} />
          ))}
        </Rows>
      )}
    </Section>
  );
}
