import { operandsOf } from "@/lib/formats/test-code/anatomy/build";
import type { StepOf, Term } from "@/lib/formats/test-code/anatomy/terms";
import type { Version } from "../change";
import { type Loss, type Survivor, siteIn } from "./loss";
import { isSame, quote, stepsIn, wordsIn } from "./terms";

const FAILS = /(?:^|\.)(?:Errorf?|Fatalf?|Fail(?:Now)?)$/;

function conjunctsOf(term: Term): Term[] {
  const operands = operandsOf(term, "&&");
  return operands.length > 0 ? operands.flatMap(conjunctsOf) : [term];
}

/** The branches that fail a Go test over an error. */
const guardsIn = ({ anatomy: { steps, assertions } }: Version): StepOf<"branch">[] =>
  stepsIn(steps).flatMap((step) =>
    step.kind === "branch" &&
    conjunctsOf(step.condition).every((each) => wordsIn(each).includes("err")) &&
    assertions.some(({ site, matcher }) => FAILS.test(matcher) && step.steps.some(({ start }) => start === site.start))
      ? step
      : [],
  );

/** `if err != nil` became `if err != nil && !errors.Is(err, io.EOF)`, so one more error passes. */
export function exemptedErrors({ before, after }: Survivor): Loss[] {
  const [olds, news] = [guardsIn(before), guardsIn(after)];
  if (olds.length !== news.length) return [];
  return news.flatMap((now, at) => {
    const was = olds[at] as StepOf<"branch">;
    const [known, parts] = [conjunctsOf(was.condition), conjunctsOf(now.condition)];
    const isKept = wordsIn(was.condition).every((word) => wordsIn(now.condition).includes(word));
    const added = parts.findLast((part) => !known.some((each) => isSame(each, part)));
    // A new `err != nil` in front only protects the check that was there.
    const isNilGuard = added && wordsIn(added).length === 1;
    if (parts.length <= known.length || !isKept || !added || isNilGuard) return [];
    const words = `now fails on an error only where ${quote(added)}`;
    return { words, was: { site: siteIn(before.file, was), via: [] }, now: siteIn(after.file, now) };
  });
}
