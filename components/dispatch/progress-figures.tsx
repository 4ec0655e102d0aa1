import type { ReactNode } from "react";
import type { WavesView } from "@/lib/services/dispatch/view-types";
import { Figures } from "./figures";

const SETTLED = ["done", "skipped", "held"];

export function ProgressFigures({ tasks, waves, dispatched, forecast, rules }: WavesView): ReactNode {
  const done = tasks.filter(({ status }) => status === "done").length;
  const current = Math.min(...tasks.map(({ status, wave }) => (SETTLED.includes(status) ? Infinity : wave)));
  const through = new Set(tasks.flatMap(({ status, wave }) => (wave < current && status !== "held" ? wave : []))).size;
  const budget = rules.budget > 0 ? `, budget ${rules.budget}` : "";
  return (
    <Figures
      of={[
        { label: "Tasks", value: done, rest: `of ${tasks.length} done`, share: done / tasks.length },
        { label: "Waves", value: through, rest: `of ${waves.length} finished`, share: through / waves.length },
        { label: "Dispatches", value: dispatched, rest: `so far, forecast ${forecast.dispatches}${budget}` },
      ]}
    />
  );
}
