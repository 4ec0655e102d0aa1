import { fieldOf, findAll, partsOf, type SyntaxNode } from "../syntax";
import { argumentsOf, isFunction, textOf } from "./values";

/** What a callee such as `describe.skip.each(rows)` stands for. */
export interface Definer {
  kind: "test" | "suite";
  modifiers: string[];
}

export type Definers = Map<string, Definer>;

export interface DefiningCall extends Definer {
  name: SyntaxNode;
  options: SyntaxNode | undefined;
  callback: SyntaxNode | undefined;
  /** The callback, or whatever stands in its place. */
  work: SyntaxNode | undefined;
}

const named = (kind: Definer["kind"], names: string, ...modifiers: string[]): [string, Definer][] =>
  names.split(" ").map((name) => [name, { kind, modifiers }]);

/** For a runner whose module defines the tests. */
const membersOf = (runner: string): [string, Definer][] => [
  ...named("test", `${runner}.test`),
  ...["skip", "todo", "only"].flatMap((modifier) => named("test", `${runner}.${modifier}`, modifier)),
];

const GLOBALS = [
  ...named("test", "it test specify"),
  ...named("test", "xit xtest xspecify", "skip"),
  ...named("test", "fit", "only"),
  ...named("suite", "describe context suite"),
  ...named("suite", "xdescribe xcontext", "skip"),
  ...named("suite", "fdescribe", "only"),
  ...membersOf("QUnit"),
  ...named("suite", "QUnit.module"),
];
const MODIFIERS = new Set(
  "skip only todo fixme fail fails failing concurrent sequential serial parallel shuffle it test".split(" "),
);
/** These are called first, and return the function that defines the test. */
const FACTORIES = new Set(["each", "for", "skipIf", "runIf", "extend", "prop"]);

const TAKES_A_VALUE = /^(?:pair|array|arguments|variable_declarator|template_substitution|spread_element)$/;

function definerOf(callee: SyntaxNode | undefined, definers: Definers, isCalled = false): Definer | undefined {
  if (callee?.type === "identifier") return isCalled ? undefined : definers.get(callee.text);
  if (callee?.type === "parenthesized_expression") return definerOf(partsOf(callee)[0], definers, isCalled);
  if (callee?.type === "call_expression")
    return isCalled ? undefined : definerOf(fieldOf(callee, "function"), definers, true);
  if (callee?.type === "ternary_expression") {
    const [first, second] = ["consequence", "alternative"].map((side) => definerOf(fieldOf(callee, side), definers));
    return first && second && { kind: first.kind, modifiers: ["skipIf"] };
  }
  if (callee?.type !== "member_expression") return undefined;
  const [object, property] = [fieldOf(callee, "object"), fieldOf(callee, "property")?.text ?? ""];
  const base = definerOf(object, definers);
  if (!base) return isCalled ? undefined : definers.get(`${object?.type === "identifier" && object.text}.${property}`);
  if (property === "describe" || property === "suite") return { ...base, kind: "suite" };
  const isKnown = (isCalled ? FACTORIES : MODIFIERS).has(property);
  return isKnown ? { ...base, modifiers: [...base.modifiers, property] } : undefined;
}

/** `const { skip: later, only } = it`. */
function addMembers(definers: Definers, pattern: SyntaxNode, base: Definer | undefined): void {
  for (const part of partsOf(pattern)) {
    const [key, local] = [fieldOf(part, "key") ?? part, fieldOf(part, "value") ?? part];
    if (base && MODIFIERS.has(key.text) && local.type.includes("identifier"))
      definers.set(local.text, { ...base, modifiers: [...base.modifiers, key.text] });
  }
}

/** The usual names, and those that the file gives them: `import { test as base }`, `const slow = test.extend(…)`. */
export function definersIn(root: SyntaxNode): Definers {
  const definers = new Map(GLOBALS);
  const isBinding = ({ type }: SyntaxNode): boolean =>
    /^(?:import_specifier|variable_declarator|import_clause)$/.test(type);
  for (const node of findAll(root, isBinding)) {
    const [name, alias] = [fieldOf(node, "name"), fieldOf(node, "alias")];
    const source =
      node.type === "import_clause" ? fieldOf(node.parent, "source") : argumentsOf(fieldOf(node, "value"))[0];
    const definer =
      textOf(source) === "node:test"
        ? definers.get("test")
        : definerOf(alias ? name : fieldOf(node, "value"), definers);
    const local = alias ?? name ?? partsOf(node)[0];
    if (local?.type === "object_pattern") addMembers(definers, local, definer);
    if (local?.type !== "identifier") continue;
    if (definer) definers.set(local.text, definer);
    if (textOf(source) === "tap") for (const member of membersOf(local.text)) definers.set(...member);
  }
  return definers;
}

export function readCall(call: SyntaxNode, definers: Definers): DefiningCall | null {
  const definer = definerOf(fieldOf(call, "function"), definers);
  if (!definer) return null;
  const [name, ...rest] = argumentsOf(call);
  const callback = rest.find(isFunction);
  const work = callback ?? rest.find(({ type }) => !/^(?:object|number|string|template_string)$/.test(type));
  // Playwright's `test.skip(isMobile, "why")` marks a test, and defines none.
  if (!name || isFunction(name) || (!work && (textOf(name) === null || definer.kind === "suite"))) return null;
  // A pending test gives nothing back, so in `{ "a.js": test("cart") }` the name is a helper's.
  if (!work && TAKES_A_VALUE.test(call.parent?.type ?? "")) return null;
  return { ...definer, name, options: rest.find(({ type }) => type === "object"), callback, work };
}

/** What the callback calls its first parameter: `t` in node:test, the context in Vitest. */
export function contextOf(callback: SyntaxNode | undefined): string | undefined {
  const first = fieldOf(callback, "parameter") ?? partsOf(fieldOf(callback, "parameters"))[0];
  const name = fieldOf(first, "pattern") ?? first;
  return name?.type === "identifier" ? name.text : undefined;
}
