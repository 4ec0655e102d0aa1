import { operandsOf } from "@/lib/formats/test-code/anatomy/build";
import type { Step, StepOf } from "@/lib/formats/test-code/anatomy/terms";
import { walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { contains } from "@/lib/formats/test-code/model";
import type { Version } from "../change";
import { skipsAmong } from "../disabled/flow";
import { type Loss, type Survivor, siteIn } from "./loss";
import { isSame, keyOf } from "./terms";

const skips = (steps: Step[]): boolean =>
  skipsAmong(steps, { constants: new Map(), helpers: [], reached: true }).some(({ isCertain }) => isCertain);

const guardsIn = ({ anatomy }: Version): StepOf<"branch">[] =>
  anatomy.steps.flatMap((step) => (step.kind === "branch" && skips(step.steps) ? step : []));

/** A new skip whose condition is the very thing that a later equality would fail on. */
export function excused({ before, after }: Survivor): Loss[] {
  return guardsIn(after).flatMap((guard) => {
    const sides = [...operandsOf(guard.condition, "!=="), ...operandsOf(guard.condition, "!=")].map(keyOf);
    if (sides.length === 0 || guardsIn(before).some(({ condition }) => isSame(condition, guard.condition))) return [];
    const now = after.anatomy.assertions.find(({ relation, isNegated, site, via }) => {
      if (relation !== "equals" || isNegated || via.length > 0 || site.start < guard.end) return false;
      const written = new Set<string>();
      walkTerms(after.anatomy.steps, (term) => void (contains(site, term) && written.add(keyOf(term))));
      return sides.every((side) => written.has(side));
    });
    const was = now && before.anatomy.assertions.find(({ subject }) => isSame(subject, now.subject));
    return was ? { words: "is now skipped where it would fail", was, now: siteIn(after.file, guard) } : [];
  });
}
