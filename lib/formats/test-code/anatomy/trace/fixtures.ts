import * as build from "../build";
import type { Routine } from "../model";
import type { Term } from "../terms";
import { own } from "./lookup";
import { type Binding, type Closure, remembered, type Scope } from "./scope";
import type { Tracer } from "./tracer";

export interface Hook {
  closure: Closure;
  role: Routine["role"];
}

const SET_UP =
  /^(?:(?:async)?[sS]etUp(?:Class|Module|TestData)?|setup(?:_method|_class|_function|_module)?|Before(?:Each|All|Class)?)$/;
const TEAR_DOWN =
  /^(?:(?:async)?[tT]earDown(?:Class|Module)?|teardown(?:_method|_class|_function|_module)?|After(?:Each|All|Class)?)$/;

export const attributesOf = (term: Term | null | undefined): Term[] =>
  term?.kind === "function" ? (term.head?.attributes ?? []) : [];

export const fixtureMarkOf = (term: Term | null): Term | undefined =>
  attributesOf(term).find((each) => /fixture$/.test(build.dotted(each)));
const optionOf = (term: Term | null, key: string): string | null =>
  build.textIn(build.fieldIn(build.argumentsIn(fixtureMarkOf(term)).at(-1), key));

/** What a file or a class offers to the tests below it. */
export const offerOf = remembered((definitions: Map<string, Binding[]>) => {
  const all = [...definitions].flatMap(([name, steps]) =>
    steps.flatMap(({ value }) => (value?.kind === "function" ? { name, value } : [])),
  );
  const hooks = all.flatMap(({ name, value }) => {
    const words = [name, ...attributesOf(value).map(build.lastNameOf)];
    const role = words.some((word) => SET_UP.test(word))
      ? "set-up"
      : words.some((word) => TEAR_DOWN.test(word))
        ? "tear-down"
        : null;
    return role && !fixtureMarkOf(value) ? ({ name, value, role } as const) : [];
  });
  const fixtures = new Map(
    all.filter(({ value }) => fixtureMarkOf(value)).map(({ name, value }) => [optionOf(value, "name") ?? name, value]),
  );
  return {
    hooks,
    fixtures,
    automatic: [...fixtures].filter(([, value]) => optionOf(value, "autouse") === "true").map(([name]) => name),
  };
});

/** unittest's, pytest's and JUnit's set-up and tear-down. A method hides the one that it overrides. */
export function hooksIn(scope: Scope): Hook[] {
  const hooks = scope.lineage.flatMap((each) =>
    offerOf(each.definitions).hooks.map(({ name, value, role }) => ({
      closure: { definition: value, scope: each, name },
      role,
    })),
  );
  return hooks.filter(({ closure }, at) => !hooks.slice(at + 1).some((later) => later.closure.name === closure.name));
}

/** testify's. */
export function suiteHooksOf(tracer: Tracer, methods: Scope): Hook[] {
  return "SetupSuite SetupTest SetUpSuite SetUpTest BeforeTest AfterTest TearDownTest TearDownSuite"
    .split(" ")
    .flatMap((name) => {
      const value = own(tracer, methods, name)?.value;
      const closure = value && tracer.closures.get(value);
      return closure ? ({ closure, role: /^(?:Set|Before)/.test(name) ? "set-up" : "tear-down" } as const) : [];
    });
}
