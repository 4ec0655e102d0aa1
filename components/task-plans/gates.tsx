import { clsx } from "clsx";
import type { ReactNode } from "react";
import { sentence } from "@/lib/formats/sentence";
import type { ReviewedGate } from "@/lib/services/task-plans/view";
import { TopRows } from "../harness/review/parts";
import { Badge } from "../ui/badge";
import { Rows, Section } from "../ui/section";
import { keyOfMiss, MissRow } from "./misses";
import { GATE_WORDS, markOfGate, type PlanProps } from "./parts";

export function GateBadge({ gate }: { gate: ReviewedGate }): ReactNode {
  const [label, tone, icon] = markOfGate(gate);
  return <Badge {...{ tone, icon }}>{label}</Badge>;
}

export function Gates(props: PlanProps): ReactNode {
  return (
    <Section title="Gates">
      <Rows>
        {props.shown.gates.map((result) => {
          const { gate, reason, misses } = result;
          return (
            <li key={gate} data-gate={gate} className={clsx("px-3 py-2", misses.length > 0 && "space-y-2 pb-3")}>
              <div className="flex items-start justify-between gap-3">
                <div className="min-w-0">
                  <h3 className="inline font-medium">{GATE_WORDS[gate].label}</h3>{" "}
                  <span className="px-1 font-mono text-muted text-xs">{gate}</span>
                  <p className="wrap-anywhere text-muted text-xs">{sentence(reason ?? GATE_WORDS[gate].checks)}</p>
                </div>
                <GateBadge gate={result} />
              </div>
              {misses.length > 0 && (
                <TopRows>
                  {misses.map((miss) => (
                    <MissRow key={keyOfMiss(miss)} {...props} miss={miss} under="gate" />
                  ))}
                </TopRows>
              )}
            </li>
          );
        })}
      </Rows>
    </Section>
  );
}
