import { clsx } from "clsx";
import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import { GATE_WORDS } from "@/lib/engines/task-plans/gate-words";
import { sentence } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import type { ReviewedGate } from "@/lib/services/task-plans/view";
import { TopRows } from "../harness/review/parts";
import { Badge } from "../ui/badge";
import { Rows, Section } from "../ui/section";
import { keyOfMiss, MissRow } from "./misses";
import { markOfGate, type PlanProps } from "./parts";

export function GateBadge({ gate }: { gate: ReviewedGate }): ReactNode {
  const [label, tone, icon] = markOfGate(gate);
  return <Badge {...{ tone, icon }}>{label}</Badge>;
}

const MOST_NOTES_UNFOLDED = 2;

/** What a gate could not check, or found odd. */
function Notes({ of: notes }: { of: string[] }): ReactNode {
  const list = (
    <ul className="space-y-0.5">
      {unique(notes).map((note) => (
        <li key={note} className="wrap-anywhere flex gap-1.5">
          <Info aria-hidden className="mt-0.5 size-3 shrink-0" /> {note}
        </li>
      ))}
    </ul>
  );
  if (notes.length === 0) return null;
  if (notes.length <= MOST_NOTES_UNFOLDED) return <div className="text-muted text-xs">{list}</div>;
  return (
    <details className="space-y-1 text-muted text-xs">
      <summary>{plural(notes.length, "note")}</summary>
      {list}
    </details>
  );
}

export function Gates(props: PlanProps): ReactNode {
  return (
    <Section title="Gates">
      <Rows>
        {props.shown.gates.map((result) => {
          const { gate, reason, misses, notes } = result;
          return (
            <li key={gate} data-gate={gate} className={clsx("space-y-1.5 px-3 py-2", misses.length > 0 && "pb-3")}>
              <div className="flex items-start justify-between gap-3">
                <div className="flex min-w-0 flex-wrap items-baseline gap-x-2">
                  <h3 className="font-medium sm:w-23">{GATE_WORDS[gate].label}</h3>
                  <span className="font-mono text-muted text-xs sm:w-25">{gate}</span>
                  <p className="wrap-anywhere text-muted text-xs max-sm:basis-full">
                    {sentence(reason ?? GATE_WORDS[gate].checks)}
                  </p>
                </div>
                <GateBadge gate={result} />
              </div>
              <Notes of={notes} />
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
