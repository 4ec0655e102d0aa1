import type { ReactNode } from "react";
import { Callout } from "../ui/callout";
import { InlineCode } from "../ui/inline-code";
import { VERDICTS, type VerdictName } from "./verdicts";

const MOST_SHOWN = 6;

function Reasons({ of }: { of: string[] }): ReactNode {
  const list = (reasons: string[]): ReactNode => (
    <ul className="list-disc space-y-0.5 pl-4">
      {reasons.map((reason) => (
        <li key={reason}>
          <InlineCode text={reason} />
        </li>
      ))}
    </ul>
  );
  // Folding a single reason away would save no line.
  if (of.length <= MOST_SHOWN + 1) return list(of);
  return (
    <>
      {list(of.slice(0, MOST_SHOWN))}

      <details>
        <summary className="font-medium">{of.length - MOST_SHOWN} more</summary>
        {list(of.slice(MOST_SHOWN))}
      </details>
    </>
  );
}

/** A verdict in a sentence, and why, the strictest reason first. */
export function Ruling({
  verdict,
  title,
  reasons,
}: {
  verdict: VerdictName;
  title: string;
  reasons: string[];
}): ReactNode {
  return (
    <section aria-label="Verdict">
      <Callout tone={VERDICTS[verdict][1]} title={title}>
        {reasons.length > 0 && <Reasons of={reasons} />}
      </Callout>
    </section>
  );
}
