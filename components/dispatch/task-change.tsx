import type { ReactNode } from "react";
import type { OpenTask } from "@/lib/services/dispatch/open-task";
import { DiffView } from "../diff/diff-view";
import { Callout } from "../ui/callout";
import { Section } from "../ui/section";

export function TaskChange({ open: { task, change } }: { open: OpenTask }): ReactNode {
  if (!change) return null;
  return (
    <Section title={task.commit ? `What ${task.id} changed` : `What ${task.id} has so far`}>
      {"fault" in change ? (
        <Callout tone="warn" title="The repository could not be read">
          {change.fault}
        </Callout>
      ) : (
        <>
          <DiffView diffs={change.diffs} />
          {change.unshown.length > 0 && (
            <p className="wrap-anywhere text-muted text-xs">
              Too long to show, or not text: {change.unshown.join(", ")}
            </p>
          )}
        </>
      )}
    </Section>
  );
}
