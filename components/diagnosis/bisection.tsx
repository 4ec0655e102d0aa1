import type { ReactNode } from "react";
import { PHASES } from "@/lib/engines/diagnosis/phases";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import type { Bisection } from "@/lib/services/diagnosis/work";
import { Code } from "../ui/text";

type Result = NonNullable<Bisection["result"]>;

function headlineOf({ before, suspectCount }: Result): string {
  if (!before) return "No commit without the failure was found. The oldest that is known to fail:";
  if (suspectCount > 1) return `It came with one of ${plural(suspectCount, "commit")}, which could not all be tested:`;
  return before === "absent" ? "It has failed since it was added, in:" : "It came with:";
}

function surenessOf({ confidence, plan }: Result): string {
  if (confidence === 1) return "No commit had to be judged by clean attempts, so luck plays no part in this.";
  const method = `${plural(plan.repeats, "pass", "passes")} ${PHASES[plan.phase].label.toLowerCase()}`;
  const percent = Math.floor(100 * confidence);
  return `About ${percent}% sure, if it failed as often then as in this diagnosis. A commit counted as clean after ${method}.`;
}

export function BisectionResult({ result }: { result: Result }): ReactNode {
  const { before, suspects } = result;
  return (
    <div className="space-y-1 p-3">
      <p className="font-medium">{headlineOf(result)}</p>
      {(before ? suspects : suspects.slice(0, 1)).map(({ commit, subject, author }) => (
        <p key={commit} className="wrap-anywhere">
          <Code>{shortCommit(commit)}</Code> {subject} <span className="text-muted">by {author}</span>
        </p>
      ))}
      {before && <p className="text-muted text-xs">{surenessOf(result)}</p>}
    </div>
  );
}
