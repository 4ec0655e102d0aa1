import { contains } from "../../model";
import * as build from "../build";
import type { Assertion } from "../model";
import type { Step, StepOf, Term } from "../terms";
import { lastValueOf, walkTerms } from "../walk";
import { settleFailures } from "./failures";
import { isIdle } from "./idle";
import type { Scope } from "./scope";
import type { Tracer } from "./tracer";

const CATCHES_ASSERTIONS = {
  javascript: /^/,
  python: /^(?:(?:Base)?Exception|AssertionError)$/,
  go: /^$/,
  java: /^(?:Throwable|Error|Assertion\w*Error)$/,
};

/** What such a handler catches is not what the test expects. */
const alwaysFails = (steps: Step[]): boolean =>
  steps.some((step) => step.kind === "do" && build.lastNameOf(step.term) === "fail");

const isAssertionError = (type: Term): boolean => /^Assertion\w*Error$/.test(build.lastNameOf(type));

/** It answers a failed assertion, and no other error, by skipping the test. */
const skipsOnFailure = ({ caught, steps }: StepOf<"try">["handlers"][number]): boolean =>
  caught.some(isAssertionError) &&
  steps.some((step) => step.kind === "do" && /^(?:skip|skipTest|xfail|abort)$/.test(build.lastNameOf(step.term)));

export function runTry(tracer: Tracer, step: StepOf<"try">, scope: Scope): Step {
  const from = tracer.assertions.length;
  const traced = runHandled(tracer, step, scope);
  // A `return` in `finally` drops whatever was thrown.
  if (step.last.some((each) => each.kind === "leave" && each.how === "return"))
    for (const each of tracer.assertions.slice(from))
      each.isSwallowed ||= step.steps.some((guarded) => contains(guarded, each.site));
  return traced;
}

function runHandled(tracer: Tracer, step: StepOf<"try">, scope: Scope): Step {
  if (step.handlers.length === 0)
    return { ...step, steps: tracer.run(step.steps, scope), last: tracer.run(step.last, scope) };
  const { conditions } = tracer.context;
  const [from, attempt] = [
    tracer.assertions.length,
    {
      caught: step.handlers.flatMap((handler) => (alwaysFails(handler.steps) ? [] : handler.caught)),
      depth: conditions.length,
    },
  ];
  tracer.lastValue = null;
  const guardedSteps = step.steps.filter(({ start }) => step.handlers.every((handler) => start < handler.start));
  let guarded: Assertion[] = [];
  const steps = tracer.perhaps({ attempt }, () => {
    const traced = tracer.run(guardedSteps, scope);
    guarded = tracer.assertions.slice(from);
    return [...traced, ...tracer.run(step.steps.slice(guardedSteps.length), scope)];
  });
  const catchesAssertions = ({ caught }: (typeof step.handlers)[number]): boolean =>
    caught.length === 0 ||
    caught.some((type) => CATCHES_ASSERTIONS[scope.source.module.language].test(build.lastNameOf(type)));
  const catcher = step.handlers.find(catchesAssertions);
  const attempted = tracer.assertions.slice(from);
  if (catcher && (isIdle(catcher.steps) || skipsOnFailure(catcher)))
    for (const assertion of guarded) assertion.isSwallowed = true;
  const demanded = attempted.findLast(({ relation, isNegated }) => relation === "fails" && !isNegated);
  const subjects = [demanded?.subject ?? lastValueOf(steps) ?? []].flat();
  const handlers = step.handlers.map((handler) => {
    const [count, guard] = [tracer.assertions.length, build.operation(step, "caught", ...subjects)];
    const changes = { conditions: [...conditions, guard], given: build.operation(step, "error", ...subjects) };
    const traced = tracer.perhaps(changes, () => tracer.run(handler.steps, scope));
    // The test fails unless this handler runs.
    if (demanded)
      for (const each of tracer.assertions.slice(count))
        each.conditions = each.conditions.filter((other) => other !== guard);
    return { ...handler, steps: traced };
  });
  return { ...step, steps, handlers, last: tracer.run(step.last, scope) };
}

export function runWith(tracer: Tracer, step: StepOf<"with">, scope: Scope): Step {
  const from = tracer.assertions.length;
  const resources = step.resources.map((resource) => tracer.evaluate(resource, scope));
  const [given = null] = resources;
  const isExpecting = build.isOperation(given, "error");
  const count = tracer.assertions.length;
  const steps = tracer.within({ given }, () => tracer.run(step.steps, scope));
  const isSuppressed =
    build.lastNameOf(given) === "suppress" &&
    build.argumentsIn(given).some((type) => CATCHES_ASSERTIONS.python.test(build.lastNameOf(type)));
  if (isSuppressed) for (const assertion of tracer.assertions.slice(count)) assertion.isSwallowed = true;
  // A helper's assertions may be what is under test, but the test's own are now expected to fail.
  if (isExpecting && build.argumentsIn(step.resources[0]).some(isAssertionError))
    for (const each of tracer.assertions.slice(count))
      each.isSwallowed ||= each.matcher === "assert" && contains(step, each.site);
  const subject = isExpecting && lastValueOf(steps);
  if (subject && subject !== given) {
    // What the block itself raises is what it expects.
    tracer.assertions.push(...tracer.assertions.splice(count).filter(({ matcher }) => matcher !== "throw"));
    settleFailures(tracer, from, subject);
    if (!mentions(subject, given)) build.operandsOf(given, "error").push(subject);
  }
  return { ...step, resources, steps };
}

function mentions(term: Term, wanted: Term | null): boolean {
  let isFound = false;
  walkTerms(term, (each) => {
    isFound ||= each === wanted;
  });
  return isFound;
}
