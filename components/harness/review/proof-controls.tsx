import { CircleDashed, CircleHelp, ShieldCheck, ShieldHalf } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { HarnessOverview } from "@/lib/services/harness/evidence";
import type { RunView } from "@/lib/services/proof/latest";
import { Meter } from "../../charts/meter";
import type { PanelProps } from "../../review/kind-panel";
import { ActionButton } from "../../ui/action-button";
import { Advice } from "../../ui/advice";
import { Badge } from "../../ui/badge";
import { Callout } from "../../ui/callout";
import { Section } from "../../ui/section";
import { Spinner } from "../../ui/spinner";
import { canSteer, outcomeOf } from "./commands";
import { FailedCommand } from "./failed-command";
import { ImportReport } from "./import-report";
import { overviewOf } from "./parts";

const isUnderWay = (run: RunView | null): boolean => run?.status === "queued" || run?.status === "running";

function Verdict({ proof, mutationRun }: HarnessOverview): ReactNode {
  if (isUnderWay(mutationRun))
    return (
      <Badge tone="accent" icon={CircleDashed}>
        Stryker is running
      </Badge>
    );
  if (!proof) return <Badge icon={CircleHelp}>Unproven</Badge>;
  if (proof.isFirstKillerOnly || proof.unmatchedTests > 0)
    return (
      <Badge tone="warn" icon={ShieldHalf}>
        Partly proven
      </Badge>
    );
  return (
    <Badge tone="good" icon={ShieldCheck}>
      Proven
    </Badge>
  );
}

function Progress({ text }: { text: string }): ReactNode {
  const [, done, total] = /(\d+) of (\d+)/.exec(text.replaceAll(",", "")) ?? [];
  return (
    <>
      <p role="status" className="flex gap-2">
        <span className="mt-0.75">
          <Spinner />
        </span>
        {text}
      </p>
      {Number(total) > 0 && <Meter share={Number(done) / Number(total)} />}
    </>
  );
}

function describe({ proof, mutationRun: run }: HarnessOverview): string {
  const cancelled = run?.status === "cancelled" ? "Stryker was cancelled. " : "";
  if (!proof) return `${cancelled}Mutants would show which faults each test catches.`;
  const origin = run?.status !== "done" ? "" : run.source === "stryker" ? ", from Stryker" : ", from a report";
  return [
    `${cancelled}${plural(proof.mutants, "mutant")}${origin}.`,
    proof.unmatchedTests > 0 && `It says nothing of ${plural(proof.unmatchedTests, "test")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function ProofControls({ base, review, openOverview }: PanelProps & { openOverview(): void }): ReactNode {
  const { view } = review;
  const overview = overviewOf(view);
  if (!overview || view.effect.length === 0) return null;
  const { mutationRun: run, canRunStryker, smallestSet, proof } = overview;
  const isSettled = !!proof && run?.source === "stryker" && run.status === "done";

  if (run && isUnderWay(run)) {
    return (
      <Section title="Proof" action={<Verdict {...overview} />}>
        <Progress text={run.progress ?? "Waiting to start"} />
        {!view.denial && (
          <ActionButton action={() => outcomeOf(review, { type: "cancel_stryker", run: run.id })}>
            Cancel Stryker
          </ActionButton>
        )}
      </Section>
    );
  }
  return (
    <Section title="Proof" action={<Verdict {...overview} />}>
      <p className="text-muted">
        {describe(overview)}{" "}
        {smallestSet && (
          <button type="button" className="link" onClick={openOverview}>
            The smallest set has {plural(smallestSet.size, "test")}.
          </button>
        )}
      </p>
      {run?.status === "failed" && (
        <Callout
          tone="bad"
          role="status"
          title={run.source === "stryker" ? "Stryker gave no proof" : "The report was not used"}
        >
          <p className="wrap-anywhere whitespace-pre-wrap">
            <Advice text={run.error ?? ""} />
          </p>
          {overview.failedCommand && <FailedCommand command={overview.failedCommand} />}
        </Callout>
      )}
      {run?.notes.map((note) => (
        <p key={note} className="wrap-anywhere text-muted text-xs">
          {note}
        </p>
      ))}
      {canSteer(view) && !isSettled && (
        <div className="flex flex-wrap items-start gap-2">
          {canRunStryker && (
            <ActionButton action={() => outcomeOf(review, { type: "run_stryker" })}>Run Stryker</ActionButton>
          )}
          <ImportReport base={base} review={review} />
        </div>
      )}
    </Section>
  );
}
