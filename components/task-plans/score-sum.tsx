import type { ReactNode } from "react";
import type { Score } from "@/lib/engines/task-plans/model";
import { Code } from "../ui/text";

const ADJUSTMENTS = { risk: "Raised for its risk", cap: "Capped", override: "Overridden" };

function Line({
  label,
  sign,
  points,
  isTotal,
}: {
  label: ReactNode;
  sign: string;
  points: number;
  isTotal?: boolean;
}): ReactNode {
  return (
    <div
      className={
        isTotal
          ? "flex gap-3 border-t px-3 py-1.5 font-medium"
          : "flex gap-3 px-3 py-0.5 first:pt-2 has-[+.border-t]:pb-2"
      }
    >
      <dt className="wrap-anywhere min-w-0 flex-1">{label}</dt>
      <dd className="flex w-11 shrink-0 justify-between tabular-nums">
        <span className="font-normal text-muted">{sign}</span> {points}
      </dd>
    </div>
  );
}

function TermLabel({ text }: { text: string }): ReactNode {
  const [, facet = text, value] = /^(.+?) ((?:not )?\S+)$/.exec(text) ?? [];
  return (
    <>
      <span className="inline-block w-28 first-letter:uppercase">{facet}</span>{" "}
      <span className="text-muted">{value}</span>
    </>
  );
}

export function ScoreSum({ of, reason, agent }: { of: Score; reason?: string; agent: string }): ReactNode {
  const { terms, sum, score, adjustment } = of;
  return (
    <div className="rounded-lg border">
      <dl>
        {terms.map(({ label, points }, index) => (
          <Line key={label} label={<TermLabel text={label} />} sign={index > 0 ? "+" : ""} points={points} />
        ))}
        <Line isTotal label="Sum" sign="=" points={sum} />
        {adjustment && (
          <Line
            isTotal
            sign="→"
            points={score}
            label={
              <>
                {ADJUSTMENTS[adjustment]}
                {adjustment === "override" && reason && <span className="font-normal text-muted">: {reason}</span>}
              </>
            }
          />
        )}
      </dl>
      <p className="rounded-b-lg border-t bg-panel px-3 py-1.5 text-muted text-xs leading-5">
        A score of {score} is in the band of <Code>{agent}</Code>.
      </p>
    </div>
  );
}
