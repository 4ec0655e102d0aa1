import type { ReactNode } from "react";
import type { Rules } from "@/lib/engines/dispatch/model";
import { shortCommit } from "@/lib/formats/ids";
import { MarkBadge } from "../ui/badge";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";
import { FileCheck } from "./file-check";
import { Findings } from "./findings";
import { TASK_MARKS } from "./marks";
import { type TaskProps, Timeline } from "./timeline";
import { PROOFS } from "./wave-list";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-2 p-3">
      <h3 className="font-medium text-muted text-xs">{title}</h3>
      {children}
    </div>
  );
}

export function TaskPanel({ rules, ...props }: TaskProps & { rules: Rules }): ReactNode {
  const { task, lines } = props.open;
  const { id, title, status, agent, score, proof, tries, commit, heldBy, findings, files, check } = task;
  return (
    <section aria-label={`Task ${id}`} className="min-w-0 divide-y rounded-lg border">
      <div className="space-y-3 p-3">
        <div className="flex items-baseline justify-between gap-3">
          <h2 className="wrap-anywhere font-semibold">
            <span className="mr-1 font-medium font-mono text-muted text-xs">{id}</span> {title}
          </h2>
          <MarkBadge mark={TASK_MARKS[status]} />
        </div>
        <Facts
          of={{
            "Held by": heldBy && `${heldBy}, which was skipped`,
            Command: (
              <>
                <Code>{agent}</Code> <span className="text-muted">for a score of {score}</span>
              </>
            ),
            Tests: PROOFS[proof],
            Tries: tries > 0 ? `${tries} of ${rules.mostTries}` : null,
            Commit: commit && <Code>{shortCommit(commit)}</Code>,
          }}
        />
      </div>
      {(check ?? files.length > 0) && (
        <Part title="Files">
          <FileCheck task={task} />
        </Part>
      )}
      {findings && (
        <Part title="Security review">
          <Findings findings={findings} />
        </Part>
      )}
      {(lines.length > 0 || status === "running") && (
        <Part title="Steps">
          <Timeline {...props} />
        </Part>
      )}
    </section>
  );
}
