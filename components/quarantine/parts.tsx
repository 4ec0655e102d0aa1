import type { ReactNode } from "react";
import { CLEAN_RUNS_TO_RETURN } from "@/lib/engines/health/quarantine";
import { plural } from "@/lib/formats/text";
import type { QuarantineView } from "@/lib/services/quarantine/view";
import { Meter } from "../charts/meter";
import { Link } from "../ui/link";

export function describeVariants(count: number): string {
  if (count === 0) return "";
  return `This is for this variant only: a failure of its ${count === 1 ? "other variant" : plural(count, "other variant")} still fails the build.`;
}

export function CleanRunCount({ runs }: { runs: number[] }): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap tabular-nums">
      <Meter share={runs.length / CLEAN_RUNS_TO_RETURN} className="w-16" />
      {runs.length} of {CLEAN_RUNS_TO_RETURN}
    </span>
  );
}

export function RemovalLink({ base, quarantine }: { base: string; quarantine: QuarantineView }): ReactNode {
  const { proposalNumber } = quarantine;
  if (!proposalNumber) return null;
  return (
    <Link className="link" href={`${base}/proposals/${proposalNumber}`}>
      Proposal #{proposalNumber}
    </Link>
  );
}

export function BugLink({ quarantine: { bugUrl } }: { quarantine: QuarantineView }): ReactNode {
  if (!bugUrl) return null;
  return (
    <a className="link" href={bugUrl}>
      P1 bug
    </a>
  );
}
