import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { ForecastView } from "@/lib/services/dispatch/view-types";
import { ActionButton } from "../ui/action-button";
import { Advice } from "../ui/advice";
import { Callout } from "../ui/callout";
import { Section } from "../ui/section";
import type { ActionResult } from "../ui/use-action";
import { type Figure, Figures } from "./figures";
import { ForecastBands } from "./forecast-bands";
import { WaveList } from "./wave-list";

interface ForecastProps {
  base: string;
  forecast: ForecastView;
}

interface StartProps extends Pick<ForecastProps, "forecast"> {
  denied: string | null;
  isAgain: boolean;
  start(): Promise<ActionResult>;
}

export function StartDispatch({ forecast, denied, isAgain, start }: StartProps): ReactNode {
  const { obstacles, notes, isOverBudget, dispatches, budget } = forecast;
  return (
    <div className="space-y-3">
      {isOverBudget && (
        <Callout tone="warn" title={`The forecast of ${dispatches} is over the budget of ${budget}`}>
          <p>
            <Advice text="It will stop before the first, and ask. An admin can raise the budget in Settings → Configuration." />
          </p>
        </Callout>
      )}
      {notes.map((note) => (
        <Callout key={note} tone="warn">
          {note}
        </Callout>
      ))}
      <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
        <ActionButton variant="primary" action={start} blockedBy={denied ?? obstacles.join(" ")}>
          {isAgain ? "Start again" : "Start dispatch"}
        </ActionButton>
        {!denied && obstacles.length === 0 && (
          <p className="py-1.5 text-muted">
            Each task becomes a commit on one branch, which ends as a pull request. Winnow never merges.
          </p>
        )}
      </div>
    </div>
  );
}

function figuresOf({ dispatches, budget, atMost, reviews, tasks, waves, pauses }: ForecastView): Figure[] {
  return [
    {
      label: "Dispatches",
      value: dispatches,
      rest: budget > 0 ? `against a budget of ${budget}` : "with no budget set",
    },
    { label: "At most", value: atMost, rest: "if every try is used" },
    { label: "Tasks", value: tasks.length, rest: reviews > 0 ? `and ${plural(reviews, "security review")}` : "to do" },
    { label: "Waves", value: waves.length, rest: `with ${plural(pauses, "pause")}` },
  ];
}

/** `children` start it. */
export function Forecast({ base, forecast, children }: ForecastProps & { children: ReactNode }): ReactNode {
  const { table, tasks } = forecast;
  return (
    <>
      <Figures of={figuresOf(forecast)} />
      {children}
      <Section title="Order of work">
        <WaveList {...forecast} />
      </Section>
      <ForecastBands base={base} table={table} tasks={tasks.map(({ id, score, agent }) => ({ id, score, agent }))} />
    </>
  );
}
