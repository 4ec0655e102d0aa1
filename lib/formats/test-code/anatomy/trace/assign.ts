import * as build from "../build";
import { digestOf, termKey } from "../keys";
import type { Term, TermOf } from "../terms";
import { subtermsOf, walkTerms } from "../walk";
import { lookup, mockBehind, own } from "./lookup";
import { memberOf } from "./members";
import type { Scope, Variable } from "./scope";
import type { Tracer } from "./tracer";

/** A value can double with each statement that uses it twice. Beyond this, a digest stands for it. */
const MOST_TERMS = 3000;
const MOST_COMPARED = 12;
const GO_ERROR = /^err|Err(?:or)?\d*$/;

function sizeOf(tracer: Tracer, term: Term): number {
  if (term.kind === "literal" || term.kind === "name") return 1;
  const known = tracer.sizes.get(term);
  if (known) return known;
  let size = 1;
  walkTerms(term.kind === "function" ? term.steps : subtermsOf(term), (part) => {
    size += sizeOf(tracer, part);
    return false;
  });
  tracer.sizes.set(term, size);
  return size;
}

function bounded(tracer: Tracer, value: Term): Term {
  if (value.kind === "function" || sizeOf(tracer, value) <= MOST_TERMS) return value;
  const digest = (term: Term): Term => ({
    start: term.start,
    end: term.end,
    kind: "other",
    tokens: digestOf(term),
    parts: [],
  });
  return value.kind === "list" && value.items.length < MOST_TERMS
    ? { ...value, items: value.items.map(digest) }
    : digest(value);
}

/** Notes that other code may change a list or a record, and those in it. */
export function escapeFrom(tracer: Tracer, term: Term): void {
  if (
    tracer.escaped.has(term) ||
    !(term.kind === "list" || term.kind === "record" || build.isOperation(term, "&", "[]"))
  )
    return;
  tracer.escaped.add(term);
  for (const part of subtermsOf(term)) escapeFrom(tracer, part);
}

/** Two variables that are made by the same call hold two things. */
function tellApart(tracer: Tracer, value: Term): void {
  const alike = tracer.made.get(build.dotted(value)) ?? [];
  if (alike.includes(value) || alike.length > MOST_COMPARED || sizeOf(tracer, value) > MOST_TERMS) return;
  const keyOf = (term: Term): string => termKey({ ...term, typed: undefined });
  const key = alike.length > 0 && keyOf(value);
  const count = alike.filter((other) => keyOf(other) === key).length;
  if (count > 0) value.typed = `${value.typed ?? ""}#${count + 1}`;
  tracer.made.set(build.dotted(value), [...alike, value]);
}

/** Two mocks are made by the same words, so each goes by its variable's name. */
function valueFor(tracer: Tracer, target: Term, value: Term): Term {
  if (value.kind === "record")
    for (const field of value.fields)
      if (tracer.mockOf.has(field.value))
        field.value = valueFor(tracer, build.member(field.key, target, build.textIn(field.key) ?? ""), field.value);
  if (value.kind === "call" && !tracer.mockOf.has(value)) tellApart(tracer, value);
  const isContainer = value.kind === "list" || value.kind === "record";
  if (isContainer && !tracer.isInCallback && !tracer.holders.has(value)) tracer.holders.set(value, { ...target });
  const mock = tracer.mockOf.get(value);
  if (!mock || (value.kind !== "call" && mock.handle)) return bounded(tracer, value);
  const handle = { ...target };
  tracer.mockOf.set(handle, mock);
  mock.handle = handle;
  return handle;
}

function set(tracer: Tracer, home: Scope, name: string, known: Variable | undefined, value: Term | null): void {
  const variable = known ?? { value: null };
  if (!known) home.variables.set(name, variable);
  variable.value = variable.isVolatile ? null : value;
  tracer.assigned.push(variable);
}

function assignMember(tracer: Tracer, target: Term, value: Term | null, scope: Scope): void {
  const owner = tracer.evaluate(subtermsOf(target)[0] ?? target, scope);
  const space = tracer.spaces.get(owner);
  if (space && target.kind === "member") {
    set(tracer, space, target.name, own(tracer, space, target.name), value && valueFor(tracer, target, value));
    return;
  }
  const stubbed =
    target.kind === "member" && /^(?:return_value|side_effect)$/.test(target.name) && mockBehind(tracer, owner);
  if (stubbed && value) stubbed.returns.push(value);
  const mock = value && tracer.mockOf.get(value);
  if (mock)
    Object.assign(mock, { handle: mock.handle ?? target, replaces: mock.replaces ?? (build.dotted(target) || null) });
  escapeFrom(tracer, owner);
  if (value) escapeFrom(tracer, value);
  // The owner may be part of a larger value, which changes with it.
  let base = target;
  while (base.kind === "member" || base.kind === "operation") base = subtermsOf(base)[0] ?? build.name(base, "");
  const whole = base.kind === "name" && lookup(tracer, scope, base.name)?.value;
  if (whole) escapeFrom(tracer, whole);
}

/** Go's last result is an error by convention. It becomes `error(call)`, and a single other result is the call itself. */
function resultOf(value: Term, targets: Term[], at: number, isGo: boolean): Term {
  if (
    value.kind === "list" &&
    value.items.length === targets.length &&
    !value.items.some((item) => build.isOperation(item, "..."))
  )
    return value.items[at] as Term;
  const last = build.dotted(targets.at(-1));
  if (isGo && at === targets.length - 1 && GO_ERROR.test(last)) return build.operation(value, "error", value);
  if (isGo && at === 0 && targets.length === 2) return value;
  return build.operation(value, "[]", value, build.literal(value, "number", `${at}`));
}

/** What `{ id, ...rest }` leaves in `rest`. */
function restOf(whole: Term, pattern: TermOf<"record">): Term {
  const taken = pattern.fields.map(({ key }) => key).filter((key) => build.textIn(key) !== "...");
  return taken.length > 0 ? build.call(pattern, build.name(pattern, "omit"), [whole, ...taken]) : whole;
}

export function assign(tracer: Tracer, target: Term, given: Term | null, scope: Scope, declares: boolean): void {
  const isGo = scope.source.module.language === "go";
  if (target.kind === "name") {
    const isError =
      isGo &&
      given?.kind === "call" &&
      GO_ERROR.test(target.name) &&
      !/^(?:errors\.New|fmt\.Errorf|recover)$/.test(build.dotted(given));
    const value = isError ? build.operation(given, "error", given) : given && valueFor(tracer, target, given);
    set(
      tracer,
      scope,
      target.name,
      declares ? scope.variables.get(target.name) : lookup(tracer, scope, target.name),
      value,
    );
  } else if (target.kind === "list") {
    for (const [at, item] of target.items.entries())
      assign(tracer, item, given && resultOf(given, target.items, at, isGo), scope, declares);
  } else if (target.kind === "record") {
    for (const { key, value } of target.fields) {
      const name = build.textIn(key);
      const [rest] = build.operandsOf(value, "...");
      const part =
        given && name && name !== "..." ? memberOf(tracer, build.member(key, given, name), scope, value) : null;
      assign(tracer, rest ?? value, rest && given ? restOf(given, target) : part, scope, declares);
    }
  } else if (target.kind === "operation" && /^(?:=|\.\.\.|\*\*)$/.test(target.operator)) {
    assign(
      tracer,
      target.operands[0] ?? build.name(target, "_"),
      target.operator === "=" ? given : null,
      scope,
      declares,
    );
  } else assignMember(tracer, target, given, scope);
}
