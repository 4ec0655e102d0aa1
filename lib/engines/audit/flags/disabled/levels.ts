import { dotted } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Step } from "@/lib/formats/test-code/anatomy/terms";
import { type Level, locate } from "@/lib/formats/test-code/anatomy/trace/locate";
import { type CodeTest, contains } from "@/lib/formats/test-code/model";
import { memoize, unique } from "../../../collections";

const nameOf = (step: Step): string => (step.kind === "bind" ? dotted(step.targets[0]) : "");

/** Tells the steps that define tests, of which the last with each name counts, from all others. */
const sortedIn = memoize(({ model }: DissectedFile) =>
  memoize((steps: Step[]) => {
    const defining = new Set(
      steps.filter((step) => /^(?:do|bind)$/.test(step.kind) && model.tests.some(({ body }) => contains(step, body))),
    );
    return {
      others: steps.filter((step) => !defining.has(step)),
      lastByName: new Map([...defining].filter(nameOf).map((step) => [nameOf(step), step])),
    };
  }),
);

/** The levels around a test, less the other tests, which could stop it only by taking its name. */
export function levelsAround(file: DissectedFile, test: CodeTest): Level[] {
  return (locate(file.steps, test) ?? []).map((level) => {
    const { others, lastByName } = sortedIn(file)(level.steps);
    const steps = unique([...others, level.holder, lastByName.get(nameOf(level.holder)) ?? level.holder]);
    return { ...level, steps: steps.sort((a, b) => a.start - b.start) };
  });
}
