import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import type { Staleness } from "@/lib/services/task-plans/view";
import { Callout } from "../ui/callout";
import { Code } from "../ui/text";
import { CommandButton } from "./command-button";
import type { PlanReview } from "./parts";
import { DialogButton } from "./plan-dialog";
import { OverruleDialog, RedoDialog } from "./small-forms";
import { TextDialog } from "./text-dialog";

const Choices = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex flex-wrap gap-1.5 py-0.5 empty:hidden">{children}</div>
);

function Verdict({ shown }: { shown: PlanReview }): ReactNode {
  const { gates, standing, bounces, canEdit } = shown;
  const all = gates.flatMap(({ misses }) => misses);
  const open = plural(all.filter(({ isFlagged }) => !isFlagged).length, "miss", "misses");
  const skipped = gates.filter(({ verdict }) => verdict === "skipped").length;
  if (standing === "passed")
    return (
      <Callout tone="good" role="status" title="The plan passes">
        {skipped > 0 && `${plural(skipped, "gate was", "gates were")} skipped, for the reason given below.`}
      </Callout>
    );
  if (standing === "flagged")
    return (
      <Callout
        tone="warn"
        role="status"
        title={`Going on with ${plural(all.length, "flagged miss", "flagged misses")}`}
      />
    );
  if (standing === "stale") return null;
  return standing === "bounced" ? (
    <Callout tone="bad" role="status" title={`The plan bounced, with ${open}`}>
      {canEdit && <p>Mend each one below. If it is submitted again and still bounces, a person decides.</p>}
      <Choices>
        <CommandButton shown={shown} command={{ type: "submit" }}>
          Submit it again as it is
        </CommandButton>
      </Choices>
    </Callout>
  ) : (
    <Callout
      tone="bad"
      role="status"
      title={`The plan bounced ${bounces === 2 ? "twice" : `${bounces} times`}, and needs your decision`}
    >
      <p>
        It still has {open}. {canEdit && "Mend what is left, go on in spite of it, or decline the plan."}
      </p>
      <Choices>
        <DialogButton shown={shown} label="Go on with the misses…" dialog={(props) => <OverruleDialog {...props} />} />
      </Choices>
    </Callout>
  );
}

function Drift({
  shown,
  of: { planHead, head, changedFiles, needsChoice },
}: {
  shown: PlanReview;
  of: Staleness;
}): ReactNode {
  const drifted = shown.gates.flatMap(({ misses }) => misses).filter(({ isDrift, isFlagged }) => isDrift && !isFlagged);
  return (
    <Callout
      tone={needsChoice ? "warn" : "neutral"}
      title={needsChoice ? "The code has moved since this plan was made" : undefined}
    >
      <p>
        The plan was made at <Code>{shortCommit(planHead)}</Code>
        {changedFiles === null
          ? ", which the repository does not have"
          : `, and ${plural(changedFiles, "file has", "files have")} changed since`}
        . Its paths and quotations were checked at <Code>{shortCommit(head)}</Code>
        {needsChoice && `, where the later commits may be the cause of ${plural(drifted.length, "miss", "misses")}`}.
      </p>
      <Choices>
        <DialogButton shown={shown} label="Redo the plan…" dialog={(props) => <RedoDialog {...props} />} />
        {needsChoice && (
          <CommandButton shown={shown} command={{ type: "staleness", choice: "go_on" }}>
            Go on with {drifted.length === 1 ? "it" : "them"} flagged
          </CommandButton>
        )}
      </Choices>
    </Callout>
  );
}

/** Where the plan stands, and each choice that this leaves to a person. */
export function Standing({ shown }: { shown: PlanReview }): ReactNode {
  return (
    <div className="space-y-2">
      {shown.isOvertaken && (
        <Callout tone="warn" title="The repository's copy has changed">
          <p>Its changes cannot be merged with those made here. Save the text that should stand.</p>
          <Choices>
            <DialogButton shown={shown} label="Settle the text…" dialog={(props) => <TextDialog {...props} />} />
          </Choices>
        </Callout>
      )}
      <Verdict shown={shown} />
      {shown.staleness && <Drift shown={shown} of={shown.staleness} />}
    </div>
  );
}
