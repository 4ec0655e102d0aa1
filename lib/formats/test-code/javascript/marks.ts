import type { Mark } from "../model";
import { strongest } from "../outline";
import { ancestorsOf, fieldOf, partsOf, type SyntaxNode, walk } from "../syntax";
import { contextOf, type DefiningCall } from "./calls";
import { argumentsOf, isFunction, textOf } from "./values";

const SKIPS = ["skip", "todo", "fixme"];
const CONDITIONAL_SKIPS = ["skipIf", "runIf"];

const markerOf = (call: SyntaxNode): string =>
  fieldOf(call, "function")?.text.match(/(?<![\w$])[\w$]+(?:\.\w+)+|^[\w$]+/)?.[0] ?? "";

function optionMark({ options }: DefiningCall, names: string[]): Mark | null {
  const option = partsOf(options).find((pair) => names.includes((fieldOf(pair, "key") ?? pair).text));
  const value = fieldOf(option, "value");
  if (!option || value?.type === "false") return null;
  const reason = value?.type === "string" ? textOf(value) : null;
  const marker = `{ ${(fieldOf(option, "key") ?? option).text} }`;
  return { marker, reason, isConditional: reason === null && value?.type !== "true" };
}

/** `this.skip()`, `t.skip("why")` or `test.skip(isMobile, "why")`, among a function's or a file's own statements. */
export function skipWithin(body: SyntaxNode | undefined, context?: string): Mark | null {
  const markers = ["this", "test", context].flatMap((owner) => [`${owner}.skip`, `${owner}.fixme`]);
  const marks: Mark[] = [];
  walk(body, (node) => {
    if (node.type !== "call_expression") return !isFunction(node);
    const [callee, given] = [fieldOf(node, "function"), argumentsOf(node)];
    if (callee?.type !== "member_expression" || !markers.includes(callee.text)) return false;
    const [first] = given;
    const definesTest = callee.text.startsWith("test.") && (textOf(first) !== null || given.slice(1).some(isFunction));
    if (definesTest) return false;
    const hasCondition = first !== undefined && first.type !== "true" && textOf(first) === null;
    const isNested = node !== body && ancestorsOf(node, body).length > 1;
    marks.push({ marker: callee.text, reason: textOf(given.at(-1)), isConditional: hasCondition || isNested });
    return false;
  });
  return strongest(...marks);
}

export function marksOf(node: SyntaxNode, call: DefiningCall): { skip: Mark | null; focus: Mark | null } {
  const modifierMark = (names: string[], isConditional = false): Mark | null =>
    call.modifiers.some((modifier) => names.includes(modifier))
      ? { marker: markerOf(node), reason: null, isConditional }
      : null;
  return {
    skip: strongest(
      modifierMark(SKIPS),
      modifierMark(CONDITIONAL_SKIPS, true),
      optionMark(call, SKIPS),
      skipWithin(fieldOf(call.callback, "body"), contextOf(call.callback)),
      call.work ? null : { marker: "no body", reason: null, isConditional: false },
    ),
    focus: strongest(modifierMark(["only"]), optionMark(call, ["only"])),
  };
}
