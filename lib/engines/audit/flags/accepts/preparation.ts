import { argumentsIn, dotted, lastNameOf, operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Step, StepOf, Term } from "@/lib/formats/test-code/anatomy/terms";
import { isIdle } from "@/lib/formats/test-code/anatomy/trace/idle";
import { isConstant } from "@/lib/formats/test-code/anatomy/walk";
import { contains, type Span } from "@/lib/formats/test-code/model";
import type { Version } from "../change";
import { type Loss, type Survivor, siteIn } from "./loss";
import { EXACT, strengthOf } from "./strength";
import { callsIn, isSame, keyOf, literalsIn, mentions, quote, stepsIn, wordsIn } from "./terms";

const EXPECTED = /want|expect/i;
const rootOf = (term: Term): string | undefined => dotted(term).split(".")[0] || wordsIn(term)[0];

/** `got.Time = want.Time`, the reverse, or `got.ID = 0`: the result whose field then cannot differ. */
function maskedBy({ targets: [target], value }: StepOf<"bind">): string | undefined {
  const [indexed, key] = operandsOf(target, "[]");
  if (indexed && key?.kind === "literal" && key.type === "string" && value && isConstant(value)) return rootOf(indexed);
  if (target?.kind !== "member" || !value) return undefined;
  const isCopied = value.kind === "member" && value.name === target.name;
  if (isCopied && EXPECTED.test(dotted(target))) return rootOf(value);
  return isConstant(value) || (isCopied && EXPECTED.test(dotted(value))) ? rootOf(target) : undefined;
}

/** `Object.assign(got, { id: 0 })` or `Object.assign(got, want)`: the result that is written over. */
function overwrittenBy(step: Step): string | undefined {
  const [target, ...sources] =
    step.kind === "do" && dotted(step.term) === "Object.assign" ? argumentsIn(step.term) : [];
  const isMask = sources.some((source) => isConstant(source) || EXPECTED.test(wordsIn(source).join()));
  return target && isMask ? rootOf(target) : undefined;
}

/** The variable that a statement sorts, or deletes or masks a part of. */
function tidiedBy(step: Step): string | undefined {
  if (step.kind === "bind") return maskedBy(step);
  if (step.kind !== "do") return undefined;
  const { term } = step;
  const isFunction = /^(?:sort\.\w+|slices\.Sort\w*|(?:Collections|Arrays)\.sort|delete)$/.test(dotted(term));
  const isMethod =
    lastNameOf(term) === "sort" || (lastNameOf(term) === "pop" && /^\D/.test(textIn(argumentsIn(term)[0]) ?? ""));
  const method = term.kind === "call" && isMethod ? term.callee : undefined;
  const target = isFunction ? argumentsIn(term)[0] : (method ?? operandsOf(term, "delete")[0]);
  return target ? rootOf(target) : overwrittenBy(step);
}

/** A result that is now sorted or pruned before the same comparison. */
export function tidied({ before, after }: Survivor): Loss[] {
  const [olds, news] = [stepsIn(before.anatomy.steps), stepsIn(after.anatomy.steps)];
  if (news.filter(tidiedBy).length <= olds.filter(tidiedBy).length) return [];
  const known = new Set(olds.map(tidiedBy));
  // A field that is set on a value which then goes to other code is input.
  const isOnlyCompared = (name: string, from: Span, to: Span): boolean =>
    !callsIn(after.anatomy.steps).some(
      (call) => call.start >= from.end && call.end <= to.start && wordsIn(call).includes(name),
    );
  return news.flatMap((step) => {
    const name = tidiedBy(step);
    if (!name) return [];
    const value = news.flatMap((each) =>
      each.kind === "bind" && dotted(each.targets[0]) === name ? (each.value ?? []) : [],
    )[0];
    if (known.has(name) || !value || isConstant(value) || EXPECTED.test(name)) return [];
    const isOverwritten = overwrittenBy(step) !== undefined;
    const now = after.anatomy.assertions.find(
      (each) =>
        strengthOf(each) === EXACT &&
        each.via.length === 0 &&
        each.site.start > step.start &&
        ((step.kind !== "bind" && !isOverwritten) || isOnlyCompared(name, step, each.site)) &&
        each.site.text.split(/[^\w$.]+/).includes(name),
    );
    const was =
      now && before.anatomy.assertions.find((each) => strengthOf(each) === EXACT && isSame(each.subject, now.subject));
    // A field that is set to something, along with a new expectation, is a new step of the test.
    const isSet =
      isOverwritten || (step.kind === "bind" && !/^(?:0|null|undefined|)$/.test(literalsIn(step.value ?? []).join("")));
    return was && (!isSet || isSame(was.expected[0], now.expected[0]))
      ? { words: `now accepts the differences that it takes out of ${name} first`, was, now: siteIn(after.file, step) }
      : [];
  });
}

const HOUSEKEEPING = /close|clean|delete|remove|unlink|^rm|stop|shutdown|sleep|wait|join|import|require|mkdir|locale/i;

/** A handler that drops every error, or throws only some of them again. One that skips the test is RF-1's concern. */
function isQuiet({ steps }: { steps: Step[] }): boolean {
  const leaves = (how: string): boolean => stepsIn(steps).some((step) => step.kind === "leave" && step.how === how);
  const [only, ...rest] = steps.filter((step) => step.kind !== "bind");
  const isChoosy =
    only?.kind === "branch" &&
    only.otherwise.length === 0 &&
    leaves("throw") &&
    (rest.length === 0 || leaves("return"));
  return (isIdle(steps) || isChoosy) && !/skip/i.test(wordsIn(steps).join());
}

/** Calls whose errors used to fail the test, and are now caught and dropped. */
export function tolerated({ before, after }: Survivor): Loss[] {
  const attemptsIn = ({ anatomy }: Version): StepOf<"try">[] =>
    stepsIn(anatomy.steps).filter((step) => step.kind === "try");
  const guarded = attemptsIn(before).filter(({ handlers }) => handlers.length > 0);
  const bare = callsIn(before.anatomy.steps).filter(
    (call) =>
      !guarded.some((step) => contains(step, call)) &&
      !before.anatomy.assertions.some(({ relation, isNegated }) => relation === "fails" && !isNegated),
  );
  if (attemptsIn(after).filter(({ handlers }) => handlers.length > 0).length <= guarded.length) return [];
  const countIn = ({ anatomy }: Version, call: Term): number =>
    callsIn(anatomy.steps).filter((each) => isSame(each, call)).length;
  return attemptsIn(after).flatMap((step) => {
    const isChecked = after.anatomy.assertions.some(
      ({ site, relation, isSwallowed, matcher }) =>
        contains(step, site) && matcher !== "throw" && (isSwallowed || /^(?:fails|unknown)$/.test(relation)),
    );
    if (isChecked || !step.handlers.some(isQuiet)) return [];
    const calls = callsIn(step.steps);
    const keys = new Set(calls.map(keyOf));
    const old = bare.find((call) => keys.has(keyOf(call)) && countIn(after, call) <= countIn(before, call));
    if (!old || calls.some((call) => HOUSEKEEPING.test(lastNameOf(call)))) return [];
    const words = `now passes when ${quote(old)} fails, as the error is caught`;
    return { words, was: { site: siteIn(before.file, old), via: [] }, now: siteIn(after.file, step) };
  });
}

/** Loops of checks that now pass over some of what they covered. */
export function filtered({ before, after }: Survivor): Loss[] {
  const sourcesIn = ({ anatomy: { steps, assertions } }: Version): Term[] =>
    stepsIn(steps).flatMap((step) =>
      step.kind === "loop" && step.over && assertions.some(({ site }) => contains(step, site)) ? step.over : [],
    );
  const [olds, news] = [sourcesIn(before), sourcesIn(after)];
  if (olds.length !== news.length) return [];
  return news.flatMap((now, at) => {
    const was = olds[at] as Term;
    if (keyOf(was) === keyOf(now) || !mentions(now, was) || !/^(?:filter|slice|subList)$/.test(lastNameOf(now)))
      return [];
    const words = `now checks only some of ${quote(was)}`;
    return { words, was: { site: siteIn(before.file, was), via: [] }, now: siteIn(after.file, now) };
  });
}
