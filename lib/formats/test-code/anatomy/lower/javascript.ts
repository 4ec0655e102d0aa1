import { childOf, fieldOf, partsOf, type SyntaxNode, spanOf } from "../../syntax";
import { unescaped } from "../../titles";
import * as build from "../build";
import type { Step, Term } from "../terms";
import * as common from "./lowering";

type Lowering = common.Lowering;

/** `t["throws"](…)` is `t.throws(…)`. */
function asMethod(callee: Term): Term {
  const [owner, key] = build.operandsOf(callee, "[]");
  return owner && key?.kind === "literal" && key.type === "string" ? build.member(callee, owner, key.value) : callee;
}

function template(node: SyntaxNode, lower: Lowering): Term {
  if (!childOf(node, "template_substitution")) return build.string(node, unescaped(node.text.slice(1, -1)));
  const pieceOf = (part: SyntaxNode): Term =>
    part.type === "template_substitution" ? common.asInner(part, lower) : build.string(part, unescaped(part.text));
  return build.operation(node, "+", ...partsOf(node).map(pieceOf));
}

function functionOf(node: SyntaxNode, lower: Lowering): Term {
  const [only, body] = [fieldOf(node, "parameter"), fieldOf(node, "body")];
  const patterns = only ? [lower.term(only)] : lower.parts(fieldOf(node, "parameters"));
  const steps = body && body.type !== "statement_block" ? [build.leave(body, "return", lower.term(body))] : undefined;
  const receiver = node.type === "method_definition" ? "this" : null;
  return lower.function(
    node,
    patterns.filter((each) => build.dotted(each) !== "this"),
    body,
    { receiver },
    steps,
  );
}

function entryOf(node: SyntaxNode, lower: Lowering): build.Field {
  const key = fieldOf(node, "key") ?? fieldOf(node, "name") ?? fieldOf(node, "left") ?? node;
  const value = lower.term(fieldOf(node, "value") ?? node);
  if (key.type.includes("identifier")) return { key: build.string(key, key.text), value };
  return { key: key === node ? build.string(node, "...") : lower.term(key), value };
}

function classOf(node: SyntaxNode, lower: Lowering): Term {
  const [heritage, body] = [childOf(node, "class_heritage"), fieldOf(node, "body")];
  const bases = lower.parts(childOf(heritage, "extends_clause") ?? heritage).slice(0, 1);
  const members = partsOf(body).flatMap((part) => {
    const key = fieldOf(part, "name") ?? fieldOf(part, "property");
    const value = part.type === "method_definition" ? part : fieldOf(part, "value");
    return key ? build.bind(part, [common.asName(key)], lower.optional(value)) : [];
  });
  return build.classOf(node, bases, lower.function(node, [], body, {}, members));
}

/** An import, or an export that names things or passes them on. */
function linksOf(node: SyntaxNode, lower: Lowering): Step[] {
  const clause = childOf(node, "import_clause") ?? childOf(node, "import_require_clause");
  const from = build.textIn(lower.optional(fieldOf(node, "source") ?? fieldOf(clause, "source")));
  const module = from === null ? null : build.imported(node, from);
  const listed = partsOf(childOf(clause, "named_imports") ?? childOf(node, "export_clause")).flatMap((item) => {
    const [own, alias] = [fieldOf(item, "name") ?? item, fieldOf(item, "alias")];
    const value = module ? build.member(item, module, own.text) : alias && common.asName(own);
    return value ? build.bind(item, [common.asName(alias ?? own)], value) : [];
  });
  if (!module) return listed;
  const [single, whole] = [childOf(clause, "identifier"), partsOf(childOf(clause, "namespace_import"))[0]];
  if (single) listed.push(build.bind(node, [common.asName(single)], build.member(node, module, "default")));
  if (whole) listed.push(build.bind(node, [common.asName(whole)], module));
  if (childOf(node, "*")) listed.push(build.bind(node, [build.name(node, "*")], module));
  return listed.length > 0 ? listed : [build.perform(node, module)];
}

const withDefault = (node: SyntaxNode, lower: Lowering): Term => {
  const pattern = lower.term(fieldOf(node, "pattern") ?? fieldOf(node, "left"));
  const value = fieldOf(node, "value") ?? fieldOf(node, "right");
  return value ? build.operation(node, "=", pattern, lower.term(value)) : pattern;
};

const TERMS: common.Rules<Term> = {
  "identifier this super import shorthand_property_identifier shorthand_property_identifier_pattern": common.asName,
  "parenthesized_expression await_expression non_null_expression as_expression satisfies_expression": common.asInner,
  computed_property_name: common.asInner,
  type_assertion: (node, lower) => lower.term(partsOf(node).at(-1)),
  "string template_string": template,
  number: (node) => build.literal(node, "number", `${Number(node.text.replaceAll("_", "")) || node.text}`),
  "true false": common.asBoolean,
  "null undefined": (node) => build.literal(node, "null", node.type),
  regex: (node) => build.literal(node, "pattern", node.text),
  member_expression: (node, lower) => build.member(node, lower.field(node, "object"), partsOf(node).at(-1)?.text ?? ""),
  subscript_expression: (node, lower) =>
    build.operation(node, "[]", lower.field(node, "object"), lower.field(node, "index")),
  "call_expression new_expression": (node, lower) => {
    const [callee, given] = [asMethod(lower.term(partsOf(node)[0])), fieldOf(node, "arguments")];
    const args = given?.type === "template_string" ? [lower.term(given)] : lower.parts(given);
    return common.typed(
      build.call(node, callee, args),
      /TypeOf|Type$|Assignable$/.test(build.dotted(callee)) ? fieldOf(node, "type_arguments") : null,
    );
  },
  "array array_pattern": (node, lower) => build.list(node, lower.parts(node)),
  "object object_pattern": (node, lower) =>
    build.record(
      node,
      partsOf(node).map((part) => entryOf(part, lower)),
    ),
  "binary_expression unary_expression spread_element rest_pattern yield_expression": common.asOperation,
  "assignment_expression augmented_assignment_expression update_expression": common.asAssignment,
  ternary_expression: (node, lower) => build.operation(node, "?:", ...lower.parts(node)),
  "required_parameter optional_parameter assignment_pattern object_assignment_pattern": withDefault,
  "arrow_function function_expression function generator_function method_definition": functionOf,
  class: classOf,
};

const STEPS: common.Rules<Step | Step[]> = {
  "program statement_block else_clause lexical_declaration variable_declaration": common.asSteps,
  "empty_statement hash_bang_line function_signature ambient_declaration": common.asNothing,
  expression_statement: (node, lower) => lower.steps(partsOf(node)[0]).map((step) => ({ ...step, ...spanOf(node) })),
  labeled_statement: (node, lower) => lower.block(node, "body"),
  variable_declarator: (node, lower) =>
    build.bind(node, [lower.field(node, "name")], lower.optional(fieldOf(node, "value"))),
  "function_declaration generator_function_declaration": (node, lower) =>
    build.bind(node, [lower.field(node, "name")], functionOf(node, lower)),
  "class_declaration abstract_class_declaration": (node, lower) =>
    build.bind(node, [build.name(node, fieldOf(node, "name")?.text ?? "")], classOf(node, lower)),
  import_statement: linksOf,
  export_statement: (node, lower) => {
    const steps = [...lower.block(node, "declaration"), ...linksOf(node, lower)];
    const value = fieldOf(node, "value") ?? fieldOf(fieldOf(node, "declaration"), "name");
    return childOf(node, "default") && value
      ? [...steps, build.bind(value, [build.name(value, "default")], lower.term(value))]
      : steps;
  },
  if_statement: common.asBranch,
  for_in_statement: (node, lower) =>
    build.loop(node, [lower.field(node, "left")], lower.field(node, "right"), lower.block(node, "body")),
  "for_statement while_statement do_statement": (node, lower) => [
    ...lower.block(node, "initializer"),
    build.loop(node, [], lower.optional(fieldOf(node, "condition")), [
      ...lower.block(node, "body"),
      ...lower.block(node, "increment"),
    ]),
  ],
  switch_statement: (node, lower) => {
    const cases = partsOf(fieldOf(node, "body")).map((each) => ({
      node: each,
      values: common.fieldsOf(each, "value").map(lower.term),
      steps: common.fieldsOf(each, "body").flatMap(lower.steps),
    }));
    return common.casesOf(lower.field(node, "value"), cases);
  },
  try_statement: (node, lower) => {
    const handler = fieldOf(node, "handler");
    const naming = common
      .fieldsOf(handler, "parameter")
      .map((each) => build.bind(each, [lower.term(each)], build.given(each)));
    const handlers = handler
      ? [{ ...spanOf(handler), caught: [], steps: [...naming, ...lower.block(handler, "body")] }]
      : [];
    const last = lower.block(fieldOf(node, "finalizer"), "body");
    return { ...spanOf(node), kind: "try", steps: lower.block(node, "body"), handlers, last };
  },
  "return_statement throw_statement break_statement continue_statement": common.asLeaving,
};

export const javascript = new common.Lowering(TERMS, STEPS);
