import { argumentsOf } from "../test-code/javascript/values";
import { ancestorsOf, fieldOf, findAll, partsOf, type SyntaxNode, type SyntaxTree, walk } from "../test-code/syntax";
import { lineAt } from "../text";
import { COMPUTED, type Entry, entryOf } from "./entry";
import { unquoted } from "./tokens";

const LITERAL = /^(?:number|true|false|regex)$/;
const WRAPPER = /^(?:(?:parenthesized|as|satisfies|await)_expression|spread_element)$/;
const MOST_NAMES_FOLLOWED = 200;

/** The object that a configuration module exports, followed through its constants and the calls that wrap it. */
export function scriptEntries({ root, text }: SyntaxTree): Entry[] {
  const declarations = findAll(root, ({ type }) => type === "variable_declarator");
  const constants = new Map(declarations.map((node) => [fieldOf(node, "name")?.text, fieldOf(node, "value")]));
  let followed = 0;

  const entryAt = (key: string, node: SyntaxNode, value: SyntaxNode | undefined = node): Entry =>
    entryOf(key, lineAt(text, node.start), contentOf(value));
  const inside = (node: SyntaxNode): Entry[] => {
    const entry = entryAt("", node);
    return entry.value === null ? entry.children : [entry];
  };

  function contentOf(node: SyntaxNode | undefined): string | Entry[] {
    if (!node) return COMPUTED;
    const { type } = node;
    const parts = partsOf(node);
    if (type === "string" || (type === "template_string" && !node.text.includes("${")))
      return node.text.slice(1, -1).replace(/\\(.)/g, "$1");
    if (LITERAL.test(type) || (type === "unary_expression" && parts[0]?.type === "number")) return node.text;
    if (WRAPPER.test(type)) return contentOf(parts[0]);
    if (/^(?:shorthand_property_)?identifier$/.test(type))
      return ++followed > MOST_NAMES_FOLLOWED ? COMPUTED : contentOf(constants.get(node.text));
    if (type === "array" || type === "object")
      return parts.flatMap((part) => {
        if (part.type === "spread_element") return inside(part);
        if (type === "array") return entryAt("", part);
        return entryAt(unquoted((fieldOf(part, "key") ?? part).text), part, fieldOf(part, "value") ?? part);
      });
    if (/^(?:arrow_function|function_(?:expression|declaration))$/.test(type)) return contentOf(fieldOf(node, "body"));
    if (type === "statement_block") return contentOf(partsOf(parts.at(-1))[0]);
    const given = type === "call_expression" ? argumentsOf(node).flatMap(inside) : [];
    return given.some(({ key }) => key) ? given : COMPUTED;
  }

  return partsOf(root).flatMap((statement) => {
    const [first] = partsOf(statement);
    if (statement.type === "export_statement" && /^export\s+default/.test(statement.text) && first)
      return inside(first);
    const value = fieldOf(first, "left")?.text === "module.exports" ? fieldOf(first, "right") : undefined;
    return value ? inside(value) : [];
  });
}

/** The strings that a Python module always puts into each of its lists. Those under a condition are left out. */
export function pythonEntries({ root, text }: SyntaxTree): Entry[] {
  return partsOf(root).flatMap((statement) => {
    if (statement.type !== "expression_statement") return [];
    const items: Entry[] = [];
    walk(statement, (node) => {
      if (node.type !== "string") return true;
      if (!ancestorsOf(node).some(({ type }) => type === "conditional_expression"))
        items.push(entryOf("", lineAt(text, node.start), unquoted(node.text.replace(/^\w+/, ""))));
      return false;
    });
    return entryOf(/^\w*/.exec(statement.text)?.[0] ?? "", lineAt(text, statement.start), items);
  });
}
