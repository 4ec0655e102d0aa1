import * as build from "../build";
import type { Step, Term } from "../terms";
import { follow } from "./follow";
import { lookup } from "./lookup";
import type { Scope } from "./scope";
import type { Tracer } from "./tracer";

const WRAPPERS = /^(?:Object\.entries|enumerate|Arrays\.(?:stream|asList)|(?:Stream|List|Set)\.of)$/;

/** The items of a table that is written out. A map's are pairs. */
export function itemsOf(table: Term | null | undefined): Term[] | null {
  if (table?.kind === "list") return table.items.some((item) => build.isOperation(item, "...")) ? null : table.items;
  if (table?.kind === "record") return table.fields.map(({ key, value }) => build.list(value, [key, value]));
  if (table?.kind !== "call") return null;
  if (table.callee.kind === "member" && table.callee.name === "items") return itemsOf(table.callee.owner);
  if (!WRAPPERS.test(build.dotted(table))) return null;
  return table.args.length === 1 ? itemsOf(table.args[0]) : table.args;
}

export const rowsOfLoop = (tracer: Tracer, { over }: Step & { kind: "loop" }, scope: Scope): Term[] | null =>
  over && itemsOf(tracer.evaluate(over, scope));

/** `it.each(rows)(…)` and `rows.forEach(…)`, or the entries of Ginkgo's table. */
export function rowsOfCall(tracer: Tracer, term: Term | undefined, scope: Scope): Term[] | null {
  if (build.lastNameOf(term).endsWith("DescribeTable")) {
    const entries = build.argumentsIn(term).filter((arg) => /^[XPF]?Entry$/.test(build.lastNameOf(arg)));
    return entries.length > 0 ? entries.map((entry) => build.list(entry, build.argumentsIn(entry))) : null;
  }
  const callee = term?.kind === "call" ? term.callee : undefined;
  const name = build.lastNameOf(callee) || (callee?.kind === "member" ? callee.name : "");
  const table =
    callee?.kind === "member" && /^(?:forEach|map)$/.test(name)
      ? callee.owner
      : /^(?:each|for)$/.test(name) && build.argumentsIn(callee)[0];
  return table ? itemsOf(tracer.evaluate(table, scope)) : null;
}

function rowsOfAttribute(tracer: Tracer, attribute: Term, title: string, scope: Scope): Term[] | null {
  const [name, args] = [build.lastNameOf(attribute), build.argumentsIn(attribute)];
  const [first, second] = args;
  if (name === "parametrize" || name === "expand") {
    const table = name === "expand" ? first : (build.fieldIn(args.at(-1), "argvalues") ?? second);
    return table ? itemsOf(tracer.evaluate(table, scope)) : null;
  }
  const value = first?.kind === "record" ? first.fields[0]?.value : first;
  if (name === "ValueSource" || name === "CsvSource") return value ? (itemsOf(value) ?? [value]) : null;
  const provider = name === "MethodSource" && lookup(tracer, scope, build.textIn(value) ?? title, [])?.value;
  const closure = provider && tracer.closures.get(provider);
  return closure ? itemsOf(follow(tracer, closure, [], null, "set-up")) : null;
}

/** pytest's `parametrize` and JUnit's sources. Null if there are several, whose rows combine. */
export function rowsOfAttributes(tracer: Tracer, attributes: Term[], title: string, scope: Scope): Term[] | null {
  const tables = attributes.filter((each) => /^(?:parametrize|expand|\w+Source)$/.test(build.lastNameOf(each)));
  const rows = tables.map((each) => rowsOfAttribute(tracer, each, title, scope));
  return rows.length === 1 ? (rows[0] ?? null) : null;
}
