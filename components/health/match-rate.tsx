import type { ReactNode } from "react";
import { formatShare } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import type { MatchRate } from "@/lib/services/identity/match-rate";
import { Link } from "../ui/link";

/** `href` leads to what did not match. */
export function MatchRateLine({ rate, href }: { rate: MatchRate | null; href?: string }): ReactNode {
  if (!rate) return null;
  const { matched, unmatched, withoutResult, unreadableFiles, isBehind } = rate;
  if (isBehind && matched === 0) return <p className="text-muted">These results are being matched to the code.</p>;
  const total = matched + unmatched;
  const gaps = [
    unmatched > 0 && `${unmatched.toLocaleString("en")} unmatched`,
    unreadableFiles > 0 && `${plural(unreadableFiles, "file")} not parsed`,
  ].filter(Boolean);
  return (
    <p className="text-muted tabular-nums">
      {matched.toLocaleString("en")} of {plural(total, "test")} matched to the code ({formatShare(matched / total)})
      {isBehind && ", with more still to be looked at"}.{" "}
      {withoutResult > 0 &&
        `${plural(withoutResult, "test in the code has", "tests in the code have")} no matched result. `}
      {href && gaps.length > 0 && (
        <Link className="link" href={href}>
          {gaps.join(", ")}
        </Link>
      )}
    </p>
  );
}
