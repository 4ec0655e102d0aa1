import { Flag, GitCommitHorizontal, Pencil, WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { GATE_WORDS } from "@/lib/engines/task-plans/gate-words";
import { sentence } from "@/lib/formats/sentence";
import type { PlanTask, TddEntry } from "@/lib/formats/task-plan/model";
import type { ReviewedMiss } from "@/lib/services/task-plans/view";
import { Badge } from "../ui/badge";
import { InlineCode } from "../ui/inline-code";
import { ClaimDialog } from "./claim-dialog";
import { CommandButton } from "./command-button";
import { Excerpt } from "./excerpt";
import type { PlanProps } from "./parts";
import { DialogButton } from "./plan-dialog";
import { AssignDialog, DescopeDialog } from "./small-forms";
import { SpecDialog } from "./spec-dialog";
import { TaskLinks } from "./task-links";
import { TextDialog } from "./text-dialog";

export const keyOfMiss = ({ gate, task, file, line, message }: ReviewedMiss): string =>
  [gate, task, file, line, message].join();

/** The last entry that starts at or above the line, or else the task's first. */
const entryAt = ({ tddSpec }: PlanTask, line: number): TddEntry | null =>
  tddSpec?.findLast((entry) => entry.line <= line) ?? tddSpec?.[0] ?? null;

/** A gate's own descoping gives no reason, so a form that asks for one takes its place. */
function descopedBy({ edits: [edit] }: ReviewedMiss["mends"][number]): string | undefined {
  return edit?.at[0] === "descoped" ? (edit.value as { requirement?: string } | undefined)?.requirement : undefined;
}

function Mends({ shown, miss }: Pick<PlanProps, "shown"> & { miss: ReviewedMiss }): ReactNode {
  const { gate, line, file, message } = miss;
  const requirement = miss.mends.map(descopedBy).find(Boolean);
  const mends = miss.mends.filter((mend) => !descopedBy(mend));
  const task = gate === "disposition" ? shown.plan.tasks.find(({ id }) => id === miss.task) : undefined;
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {mends.map(({ label, edits }) => (
        <CommandButton key={label} shown={shown} command={{ type: "edit", edits, label }}>
          <WandSparkles className="text-accent" /> {label}
        </CommandButton>
      ))}
      {requirement && (
        <>
          {shown.plan.tasks.length > mends.length && (
            <DialogButton
              shown={shown}
              label="To another task…"
              dialog={(props) => <AssignDialog {...props} requirement={requirement} />}
            />
          )}
          <DialogButton
            shown={shown}
            label={`Descope ${requirement}…`}
            dialog={(props) => <DescopeDialog {...props} requirement={requirement} />}
          />
        </>
      )}
      {task && (
        <DialogButton
          shown={shown}
          label="Say how it is tested…"
          dialog={(props) => <ClaimDialog {...props} task={task} entry={entryAt(task, line)} />}
        />
      )}
      {file !== null && (
        <DialogButton
          shown={shown}
          variant="quiet"
          label="Upload a mended spec…"
          dialog={(props) => <SpecDialog {...props} />}
        />
      )}
      {file === null && (
        <DialogButton
          shown={shown}
          variant="quiet"
          label={
            <>
              <Pencil /> Edit line {line}
            </>
          }
          dialog={(props) => <TextDialog {...props} line={line} message={sentence(message)} />}
        />
      )}
    </div>
  );
}

interface MissRowProps extends PlanProps {
  miss: ReviewedMiss;
  /** Under its gate a miss names its task, and under its task its gate. */
  under: "gate" | "item";
}

export function MissRow({ shown, openTask, miss, under }: MissRowProps): ReactNode {
  const { gate, task, file, line, message, isDrift, isFlagged } = miss;
  return (
    <li className="space-y-2 px-3 py-2.5">
      <p className="wrap-anywhere">
        <InlineCode text={sentence(message)} />
      </p>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        {under === "item" ? (
          <Badge tone={isFlagged ? "neutral" : "bad"}>{GATE_WORDS[gate].label}</Badge>
        ) : (
          task && <TaskLinks ids={[task]} openTask={openTask} />
        )}
        <span className="wrap-anywhere font-mono">
          {file ?? shown.path}:{line}
        </span>
        {isDrift && <Badge icon={GitCommitHorizontal}>May be from later commits</Badge>}
        {isFlagged && (
          <Badge tone="warn" icon={Flag}>
            Flagged
          </Badge>
        )}
      </div>
      {file === null && <Excerpt text={shown.text} line={line} />}
      <Mends shown={shown} miss={miss} />
    </li>
  );
}
