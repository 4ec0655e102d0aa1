import { contains, type TestFile } from "../../model";
import * as build from "../build";
import type { Step, Term } from "../terms";
import { refer } from "./evaluate";
import { attributesOf, type Hook, hooksIn } from "./fixtures";
import { enter, follow } from "./follow";
import type { Level } from "./locate";
import { importIn, lookup } from "./lookup";
import { rowsOfCall, rowsOfLoop } from "./rows";
import { remembered, Scope } from "./scope";
import { siteOf } from "./site";
import type { Tracer } from "./tracer";

const HOOK =
  /^(?:\w+\.)?(?:(before(?:Each|All)?|(?:Just)?Before(?:Each|All)|setup|suiteSetup)|after(?:Each|All)?|(?:Just)?After(?:Each|All)|teardown|suiteTeardown)$/;

/** Where a test stands once all that is around it has been set up. */
export interface Surroundings {
  scope: Scope;
  /** Those still to be traced. */
  hooks: Hook[];
  attributes: Term[];
  rows: Term[] | null;
}

/** The steps of a level that define no test or suite. */
const commonSteps = remembered((model: TestFile) => {
  const bodies = model.tests.map(({ body }) => body);
  return remembered((steps: Step[]) => steps.filter((step) => !bodies.some((body) => contains(step, body))));
});

function setUp(tracer: Tracer, level: Level, model: TestFile, around: Surroundings, isInTest: boolean): void {
  const { scope } = around;
  const loose: Step[] = [];
  for (const step of commonSteps(model)(level.steps)) {
    const name = step.kind === "do" && step.term.kind === "call" ? build.dotted(step.term) : "";
    const [match, work] = [
      HOOK.exec(name),
      step.kind === "do" ? build.argumentsIn(step.term).findLast(({ kind }) => kind !== "literal") : undefined,
    ];
    const closure = match && work && tracer.closures.get(refer(tracer, work, scope));
    if (closure) around.hooks.push({ closure: { ...closure, name }, role: match[1] ? "set-up" : "tear-down" });
    else if (
      isInTest
        ? step.start < level.holder.start
        : step.kind !== "bind" ||
          !(step.value?.kind === "function" || importIn(step.value) || build.bodyOfClass(step.value))
    )
      loose.push(step);
  }
  const [first] = loose;
  if (!first) return;
  const name = scope.parent ? "suite" : "file";
  tracer.fixtures.push({ site: siteOf(scope.source, first), name, role: "set-up", parameters: [], steps: loose });
  // Outside a test, a declaration waits to be used, and a call to a helper most likely defines more tests.
  const isDue = (step: Step): boolean =>
    step.kind === "bind"
      ? !step.declares && !/^(?:module\.)?exports\b/.test(build.dotted(step.targets[0]))
      : step.kind === "do" && !isHelperCall(step.term);
  const isHelperCall = (term: Term): boolean =>
    term.kind === "call" &&
    (/^(?:describe|it|test)\b(?!\.use)/.test(build.dotted(term)) ||
      (term.callee.kind === "name" && lookup(tracer, scope, term.callee.name)?.value?.kind === "function"));
  tracer.within({ via: [name] }, () => tracer.run(isInTest ? loose : loose.filter(isDue), scope));
}

/** Goes from the top of the file down to the test, through its suites, classes, loops and parent tests. */
export function surround(tracer: Tracer, levels: Level[], model: TestFile, top: Scope): Surroundings {
  const around: Surroundings = {
    scope: top,
    hooks: model.language === "python" ? hooksIn(top) : [],
    attributes: [],
    rows: null,
  };
  const self = build.name(levels[0]?.holder ?? { start: 0, end: 0 }, "this");
  if (model.language === "javascript") {
    top.variables.set("this", { value: self });
    tracer.spaces.set(self, new Scope(top.source, top));
  }
  for (const [at, level] of levels.entries()) {
    const { holder, terms } = level;
    const isInTest = model.tests.some(({ body }) => contains(body, holder));
    setUp(tracer, level, model, around, isInTest);
    const [inner, next, { scope }] = [terms.at(-1), levels[at + 1], around];
    const [caller] = terms.slice(-2, -1);
    around.rows =
      (holder.kind === "loop" ? rowsOfLoop(tracer, holder, scope) : rowsOfCall(tracer, caller, scope)) ?? around.rows;
    if (!next) break;
    around.attributes.push(...attributesOf(inner), ...(holder.kind === "branch" ? [holder.condition] : []));
    const type =
      build.bodyOfClass(caller) && holder.kind === "bind"
        ? lookup(tracer, scope, build.dotted(holder.targets[0]))?.value
        : null;
    const members = type && tracer.spaces.get(type);
    if (members?.bases) {
      around.scope = members;
      around.hooks.push(...hooksIn(members));
      continue;
    }
    const outer =
      inner?.kind === "function"
        ? enter(
            tracer,
            { definition: inner, scope, name: holder.kind === "bind" ? build.dotted(holder.targets[0]) : null },
            null,
            null,
          )
        : new Scope(scope.source, scope);
    if (holder.kind === "loop") for (const variable of holder.variables) tracer.assign(variable, null, outer, true);
    around.scope = new Scope(
      scope.source,
      outer,
      model.tests.some(({ body }) => contains(body, next.holder)) ? undefined : next.steps,
    );
  }
  return around;
}

export function runHooks(tracer: Tracer, hooks: Hook[], role: Hook["role"], self: Term | null): void {
  for (const hook of hooks) if (hook.role === role) follow(tracer, hook.closure, null, self, role);
}
