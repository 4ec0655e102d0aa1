import type { ReactNode } from "react";
import type { ReviewView } from "@/lib/services/proposals/view";
import { Section } from "../ui/section";

export function Figure({
  label,
  warning,
  children,
}: {
  label: string;
  warning?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap justify-between gap-x-3">
      <dt className="text-muted">{label}</dt>
      <dd className="font-medium tabular-nums">{children}</dd>
      {warning && <dd className="w-full text-warn text-xs">{warning}</dd>}
    </div>
  );
}

export function Effect({ view }: { view: ReviewView }): ReactNode {
  const count = (state: string): number => view.items.filter((item) => item.state === state).length;
  const lines = (side: "added" | "removed"): number => view.diffs.reduce((sum, diff) => sum + diff[side], 0);
  return (
    <Section title="Effect">
      <dl className="space-y-1.5">
        {view.effect.map(({ label, before, after, warning }) => (
          <Figure key={label} label={label} warning={warning}>
            {before !== null && before !== after && (
              <span className="font-normal text-muted">{before.toLocaleString("en")} → </span>
            )}
            {after.toLocaleString("en")}
          </Figure>
        ))}
        <Figure label="Lines">
          <span className="text-good">+{lines("added")}</span> <span className="text-bad">−{lines("removed")}</span>
        </Figure>
        <Figure label="Accepted">{count("accepted")}</Figure>
        <Figure label="Refused">{count("refused")}</Figure>
      </dl>
    </Section>
  );
}
