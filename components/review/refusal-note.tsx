import type { ReactNode } from "react";
import { findOpenRegression } from "@/lib/formats/open-regression";
import { sentence } from "@/lib/formats/sentence";
import { Callout } from "../ui/callout";
import { PlainReason } from "./plain-reason";

export function RefusalNote({ title, reason, remedy }: { title: string; reason: string; remedy: string }): ReactNode {
  const quotesEvents = findOpenRegression(reason) !== null;
  return (
    <Callout tone="bad" title={`Refused: ${title}`}>
      <p>
        <PlainReason text={sentence(reason)} />
      </p>
      <p>
        <span className="font-medium">What would lift it.</span>{" "}
        {quotesEvents ? "Fix the regression, and record that it is resolved." : remedy}
      </p>
      {quotesEvents && (
        <details className="text-xs">
          <summary className="cursor-pointer py-1">The exact events</summary>
          <p>{sentence(reason)}</p>
          <p className="mt-1">{remedy}</p>
        </details>
      )}
    </Callout>
  );
}
