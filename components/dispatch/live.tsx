import type { ReactNode } from "react";
import type { OpenTask } from "@/lib/services/dispatch/open-task";
import type { DispatchView } from "@/lib/services/dispatch/view-types";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import { type Figure, Figures } from "./figures";
import { dispatchPath } from "./paths";
import { ProgressGraph } from "./progress-graph";
import { TaskPanel } from "./task-panel";

const TABLES = { default: "The default", override: "rubric_bands_override", preset: "The three-band preset" };

function figuresOf({ tasks, waves, dispatched, forecast, rules }: DispatchView): Figure[] {
  const done = tasks.filter(({ status }) => status === "done").length;
  const open = new Set(tasks.flatMap(({ status, wave }) => (["done", "skipped", "held"].includes(status) ? [] : wave)));
  const through = waves.length - open.size;
  const budget = rules.budget > 0 ? `, budget ${rules.budget}` : "";
  return [
    { label: "Tasks", value: done, rest: `of ${tasks.length} done`, share: done / tasks.length },
    { label: "Waves", value: through, rest: `of ${waves.length} through`, share: through / waves.length },
    { label: "Dispatches", value: dispatched, rest: `so far, forecast ${forecast.dispatches}${budget}` },
  ];
}

interface LiveProps {
  base: string;
  number: number;
  view: DispatchView;
  open: OpenTask | null;
}

export function LiveDispatch({ base, number, view, open }: LiveProps): ReactNode {
  const { tasks, waves, rules, repository, branch, table, startedBy, startedAt } = view;
  return (
    <>
      <Figures of={figuresOf(view)} />
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] lg:grid-rows-[auto_1fr]">
        <ProgressGraph
          tasks={tasks.map(({ id, title, dependsOn, score, status }) => ({ id, title, dependsOn, score, status }))}
          waves={waves}
          shown={open?.task.id}
        />
        <div className="lg:row-span-2">
          {open && <TaskPanel path={dispatchPath(base, number)} open={open} rules={rules} />}
        </div>
        <Facts
          of={{
            Repository: repository,
            Branch: <Code>{branch}</Code>,
            From: <Code>{view.base.slice(0, 7)}</Code>,
            "Band table": TABLES[table.source],
            Started: (
              <>
                <Time of={startedAt} />, by {startedBy}
              </>
            ),
          }}
        />
      </div>
    </>
  );
}
