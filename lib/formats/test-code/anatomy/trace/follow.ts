import * as build from "../build";
import type { Routine } from "../model";
import type { Source } from "../project";
import type { Step, Term, TermOf } from "../terms";
import { namesIn } from "../walk";
import { methodsOf } from "./members";
import { type Closure, Scope } from "./scope";
import { siteOf } from "./site";
import type { Tracer } from "./tracer";

const MOST_DEPTH = 8;
/** Terms traced for one test, after which no more helpers are followed. */
const MOST_EFFORT = 30_000;
const GO_HANDLE = /testing\.(?:T|B|F|TB)$|TestingT$|^\*?(?:(?:check|gocheck|gc)\.)?C$/;

export function routineOf(
  source: Source,
  definition: TermOf<"function">,
  name: string,
  role: Routine["role"],
): Routine {
  return { site: siteOf(source, definition), name, role, parameters: definition.parameters, steps: definition.steps };
}

export function handleOf(tracer: Tracer, pattern: Term): Term {
  const handle = build.name(pattern, build.dotted(pattern));
  tracer.handles.add(handle);
  return handle;
}

/** A method's own object, where no caller gives it. */
export function receiverOf(tracer: Tracer, { definition, scope, name }: Closure): Term {
  const self = build.name(definition, definition.head?.receiver ?? "this");
  const type = scope.source.module.language === "go" && name?.split(".")[0];
  tracer.spaces.set(self, type ? methodsOf(type, scope) : scope);
  return type && scope.source.module.text.includes("testify/suite") ? Object.assign(self, { typed: "suite" }) : self;
}

/** The scope of one call. With `args` null they are unknown, and not left out. */
export function enter(tracer: Tracer, closure: Closure, args: Term[] | null, self: Term | null): Scope {
  const { head, parameters } = closure.definition;
  const scope = new Scope(closure.scope.source, closure.scope);
  for (const name of parameters) scope.variables.set(name, { value: null });
  const [named, given] = [args?.find(build.isNamed), args?.filter((arg) => !build.isNamed(arg)) ?? []];
  const spreadAt = given.findIndex((arg) => build.isOperation(arg, "...", "**"));
  for (const [at, pattern] of (head?.patterns ?? []).entries()) {
    const [rest, fallback] = [build.operandsOf(pattern, "...")[0], build.operandsOf(pattern, "=")[1]];
    const isKnown = args && (spreadAt === -1 || at < spreadAt);
    const written = rest
      ? build.list(pattern, given.slice(at))
      : (given[at] ?? build.fieldIn(named, namesIn(pattern)[0] ?? ""));
    const value = isKnown ? (written ?? (fallback && tracer.evaluate(fallback, scope))) : undefined;
    const isHandle = GO_HANDLE.test(pattern.typed ?? "") || (!value && at === 1 && build.dotted(pattern) === "reject");
    tracer.assign(rest ?? pattern, isHandle ? handleOf(tracer, pattern) : (value ?? null), scope, true);
  }
  if (head?.receiver && (self || closure.scope.bases || scope.source.module.language === "go"))
    scope.variables.set(head.receiver, { value: self ?? receiverOf(tracer, closure) });
  return scope;
}

function canEnter(tracer: Tracer, { definition }: Closure): boolean {
  const { stack, via } = tracer.context;
  if (stack.includes(definition)) return false;
  const isWithinLimits = via.length < MOST_DEPTH && tracer.effort < MOST_EFFORT;
  tracer.mayAssertUnseen ||= !isWithinLimits;
  return isWithinLimits;
}

/** What a function gives back, if that says all that its arguments do. */
function resultOf(tracer: Tracer, steps: Step[]): Term | null {
  const yielded = (step: Step): Term | undefined =>
    step.kind === "do" ? build.operandsOf(step.term, "yield")[0] : undefined;
  const at = steps.findIndex((step) => step.kind === "leave" || yielded(step));
  const step = steps[at];
  const value = step && (step.kind === "leave" && step.how === "return" ? step.value : yielded(step));
  if (!value || value.kind === "literal") return null;
  const before = steps.slice(0, at);
  const mayLeave = before.some(({ kind }) => kind !== "bind" && kind !== "do");
  const isPlain = before.every((each) => each.kind === "bind" && each.declares);
  return isPlain || tracer.mockOf.has(value) || (!mayLeave && (value.kind === "function" || value.kind === "record"))
    ? value
    : null;
}

/** Traces a call to a function of the test tree. Null unless what it gives back is known. */
export function follow(
  tracer: Tracer,
  closure: Closure,
  args: Term[] | null,
  owner: Term | null,
  role: Routine["role"] = "helper",
): Term | null {
  if (!canEnter(tracer, closure)) {
    for (const arg of args ?? []) handOver(tracer, arg);
    return null;
  }
  const { definition, name } = closure;
  tracer.hasDoubt ||= /^_*assert/.test(name ?? "");
  const routine = name === null ? null : routineOf(closure.scope.source, definition, name, role);
  if (routine && role === "helper") tracer.helpers.set(definition, routine);
  else if (routine) tracer.fixtures.push(routine);
  const { stack, via } = tracer.context;
  const self =
    owner && build.dotted(owner) !== "super" && (tracer.instances.has(owner) || tracer.spaces.get(owner)?.parent)
      ? owner
      : null;
  const steps = tracer.within({ stack: [...stack, definition], via: name === null ? via : [...via, name] }, () =>
    tracer.run(definition.steps, enter(tracer, closure, args, self)),
  );
  return self && tracer.instances.has(self) ? null : resultOf(tracer, steps);
}

/** A function that other code gets hold of may be called at any time, so it is traced as if it were. */
export function handOver(tracer: Tracer, value: Term, args: Term[] | null = null): Term {
  const closure = tracer.closures.get(value);
  if (!closure || closure.traced) return closure?.traced ?? value;
  if (!canEnter(tracer, closure)) return value;
  const { definition, name, scope } = closure;
  const { stack, via, conditions } = tracer.context;
  const isShared = name !== null && scope.definitions.has(name);
  if (isShared) tracer.helpers.set(definition, routineOf(scope.source, definition, name, "helper"));
  const changes = {
    stack: [...stack, definition],
    via: isShared ? [...via, name] : via,
    callbackDepth: conditions.length,
    attempt: null,
  };
  const { statement, lastValue } = tracer;
  const steps = tracer.perhaps(changes, () => tracer.run(definition.steps, enter(tracer, closure, args, null)));
  Object.assign(tracer, { statement, lastValue });
  closure.traced = { ...definition, steps, ...(name ? { typed: name } : {}) };
  tracer.closures.set(closure.traced, closure);
  return closure.traced;
}
