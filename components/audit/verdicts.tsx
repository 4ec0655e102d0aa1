import { Check, CircleDashed, CircleHelp, Contrast, Info, Minus, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Coverage } from "@/lib/engines/audit/facts";
import type { FlagVerdict } from "@/lib/engines/audit/flags/finding";
import type { Gate, QaVerdict } from "@/lib/engines/audit/judgement";
import { type Mark, MarkBadge } from "../ui/badge";

export type VerdictName = QaVerdict | FlagVerdict | Gate["verdict"] | Coverage | "unanswered";

export const VERDICTS: Record<VerdictName, Mark> = {
  PASS: ["Pass", "good", Check],
  PARTIAL: ["Partial", "warn", Contrast],
  FAIL: ["Fail", "bad", X],
  REOPEN: ["Reopen", "bad", Undo2],
  BLOCKED: ["Blocked", "neutral", CircleDashed],
  NOTE: ["Note", "neutral", Info],
  "N/A": ["No data", "neutral", Minus],
  covers: ["Covers", "good", Check],
  weak: ["Weak", "warn", Contrast],
  missing: ["Missing", "bad", X],
  unanswered: ["Unanswered", "neutral", CircleHelp],
};

export function Verdict({ of }: { of: VerdictName }): ReactNode {
  return <MarkBadge mark={VERDICTS[of]} />;
}

export const verdictOptions = (...names: VerdictName[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, VERDICTS[name][0]]));

/** Marks a value that Winnow worked out, and that nobody wrote down. */
export function Guess({ why, children }: { why?: string; children: ReactNode }): ReactNode {
  return (
    <span
      title={why}
      className="rounded border border-edge border-dashed px-1 font-normal font-sans text-muted text-xs"
    >
      {children}
    </span>
  );
}
