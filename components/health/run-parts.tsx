import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import { shorten } from "@/lib/formats/text";
import type { RunSummary } from "@/lib/services/results/list-runs";
import { Link } from "../ui/link";

/** What tells a run from the others, as one line. */
export function describeRun({ commit, branch, job, build, attempt, source }: RunSummary): string {
  const origin = { csv: `Imported run ${build}`.trim(), events: "Test plans" }[source];
  return [origin, branch, shortCommit(commit ?? ""), job, attempt > 1 && `attempt ${attempt}`]
    .filter(Boolean)
    .join(" · ");
}

const MOST_LINKS = 12;

export function RunLinks({ base, runs }: { base: string; runs: number[] }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-x-2 tabular-nums">
      {runs.slice(0, MOST_LINKS).map((run) => (
        <Link key={run} className="link" href={`${base}/runs/${run}`}>
          #{run}
        </Link>
      ))}
      {runs.length > MOST_LINKS && <span className="text-muted">and {runs.length - MOST_LINKS} more</span>}
    </span>
  );
}

/** A runner's own words: the first line, and the rest on request. */
export function Message({ heading, text }: { heading?: string; text: string }): ReactNode {
  const whole = text.trim();
  const first = heading ?? whole.split("\n", 1)[0] ?? "";
  if (!whole || (whole === first && first.length < 160))
    return <p className="wrap-anywhere font-mono text-xs leading-5">{first}</p>;
  return (
    <details className="group min-w-0 font-mono text-xs leading-5">
      <summary className="wrap-anywhere hover:text-accent">{shorten(first, 160)}</summary>
      <pre className="wrap-anywhere mt-1 whitespace-pre-wrap rounded-md border bg-panel p-2">{whole}</pre>
    </details>
  );
}
