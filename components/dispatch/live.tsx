import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import type { OpenTask } from "@/lib/services/dispatch/open-task";
import type { DispatchView } from "@/lib/services/dispatch/view-types";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import { ProgressFigures } from "./progress-figures";
import { ProgressGraph } from "./progress-graph";
import { TaskChange } from "./task-change";
import { TaskPanel } from "./task-panel";

const TABLES = { default: "The default", override: "rubric_bands_override", preset: "The three-band preset" };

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
      <ProgressFigures {...view} />
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,4fr)_minmax(0,3fr)] lg:grid-rows-[auto_1fr]">
        <ProgressGraph
          tasks={tasks.map(({ id, title, dependsOn, score, status }) => ({ id, title, dependsOn, score, status }))}
          waves={waves}
          shown={open?.task.id}
        />
        <div className="lg:row-span-2">{open && <TaskPanel {...{ base, number, open, rules }} />}</div>
        <div className="space-y-6">
          {open && <TaskChange open={open} />}
          <Facts
            of={{
              Repository: repository,
              Branch: <Code>{branch}</Code>,
              From: <Code>{shortCommit(view.base)}</Code>,
              "Band table": TABLES[table.source],
              Started: (
                <>
                  <Time of={startedAt} />, by {startedBy}
                </>
              ),
            }}
          />
        </div>
      </div>
    </>
  );
}
