import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { ForecastView } from "@/lib/services/dispatch/view-types";
import { ActionButton } from "../ui/action-button";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import type { ActionResult } from "../ui/use-action";
import { type Figure, Figures } from "./figures";
import { ForecastBands } from "./forecast-bands";
import { WaveList } from "./wave-list";

interface ForecastProps {
  base: string;
  forecast: ForecastView;
}

interface StartProps extends ForecastProps {
  denied: string | null;
  isAgain: boolean;
  start(): Promise<ActionResult>;
}

const SETTINGS_TABS = ["Agents", "Commands", "Configuration"];

export function StartDispatch({ base, forecast, denied, isAgain, start }: StartProps): ReactNode {
  const { obstacles, isOverBudget, dispatches, budget } = forecast;
  const settings = (tab: string): ReactNode => (
    <Link key={tab} className="link" href={`${base}/settings/${tab.toLowerCase()}`}>
      {tab}
    </Link>
  );
  return (
    <div className="space-y-3">
      {obstacles.length > 0 && (
        <Callout tone="bad" title="It cannot start yet">
          {obstacles.map((obstacle) => (
            <p key={obstacle}>{obstacle}</p>
          ))}
          <p className="flex flex-wrap gap-x-3">Settings: {SETTINGS_TABS.map(settings)}</p>
        </Callout>
      )}
      {isOverBudget && (
        <Callout tone="warn" title={`${plural(dispatches, "dispatch", "dispatches")} is over the budget of ${budget}`}>
          <p>It will stop before the first, and ask. The budget is set under {settings("Configuration")}.</p>
        </Callout>
      )}
      <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
        <ActionButton variant="primary" action={start} blockedBy={denied ?? (obstacles[0] && "See to that first.")}>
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
  const against =
    budget > 0 ? { rest: `of a budget of ${budget}`, share: dispatches / budget } : { rest: "with no budget" };
  return [
    { label: "Dispatches", value: dispatches, ...against },
    { label: "At most", value: atMost, rest: "if every try is used" },
    { label: "Tasks", value: tasks.length, rest: reviews > 0 ? `and ${plural(reviews, "security review")}` : "to do" },
    { label: "Waves", value: waves.length, rest: `with ${plural(pauses, "pause")}` },
  ];
}

/** `children` start it. */
export function Forecast({ base, forecast, children }: ForecastProps & { children: ReactNode }): ReactNode {
  const { notes, table, tasks } = forecast;
  return (
    <>
      <Figures of={figuresOf(forecast)} />
      {children}
      <Section title="Order of work">
        <WaveList forecast={forecast} />
        {notes.map((note) => (
          <p key={note} className="text-muted text-xs">
            {note}
          </p>
        ))}
      </Section>
      <ForecastBands base={base} table={table} tasks={tasks.map(({ id, score }) => ({ id, score }))} />
    </>
  );
}
