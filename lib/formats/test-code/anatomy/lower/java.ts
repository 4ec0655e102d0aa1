import { afterLast } from "../../../text";
import { childOf, fieldOf, partsOf, type SyntaxNode, spanOf } from "../../syntax";
import { unescaped } from "../../titles";
import * as build from "../build";
import type { Step, Term } from "../terms";
import * as common from "./lowering";

type Lowering = common.Lowering;

/** Mockito fills these fields, as a call to that function would. */
const INJECTED: Record<string, string> = {
  Mock: "mock",
  MockBean: "mock",
  MockitoBean: "mock",
  Spy: "spy",
  SpyBean: "spy",
};

const attributesOf = (node: SyntaxNode, lower: Lowering): Term[] => lower.parts(childOf(node, "modifiers"));
const nameOf = (node: SyntaxNode): Term => common.asName(fieldOf(node, "name") ?? node);

function annotation(node: SyntaxNode, lower: Lowering): Term {
  const given = partsOf(fieldOf(node, "arguments"));
  const pairs = given.filter(({ type }) => type === "element_value_pair");
  const fields = pairs.map((pair) => ({
    key: build.string(pair, partsOf(pair)[0]?.text ?? ""),
    value: lower.field(pair, "value"),
  }));
  return build.call(
    node,
    nameOf(node),
    pairs.length > 0 ? [build.record(node, fields, build.NAMED)] : given.map(lower.term),
  );
}

function classOf(node: SyntaxNode, bases: Term[], body: SyntaxNode | undefined, lower: Lowering): Term {
  return build.classOf(node, bases, lower.function(node, [], body, { attributes: attributesOf(node, lower) }));
}

function variables(node: SyntaxNode, lower: Lowering): Step[] {
  const type = fieldOf(node, "type");
  const maker = attributesOf(node, lower)
    .map((each) => INJECTED[build.lastNameOf(each)])
    .find(Boolean);
  return common.fieldsOf(node, "declarator").map((each) => {
    const value = maker
      ? build.call(node, build.name(node, maker), [lower.term(type)])
      : lower.optional(fieldOf(each, "value"));
    const isPlain = /^(?:var|String|int|boolean)$/.test(type?.text ?? "") && build.textIn(value) !== "null";
    const takesType = !isPlain && (value?.kind === "literal" || value?.kind === "list");
    return build.bind(each, [common.typed(nameOf(each), type)], value && takesType ? common.typed(value, type) : value);
  });
}

function tryOf(node: SyntaxNode, lower: Lowering): Step[] {
  const resources = partsOf(fieldOf(node, "resources")).filter((each) => fieldOf(each, "value"));
  const opening = resources.map((each) => build.bind(each, [nameOf(each)], lower.field(each, "value")));
  const handlers = partsOf(node)
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => {
      const parameter = childOf(clause, "catch_formal_parameter") ?? clause;
      const naming = build.bind(parameter, [nameOf(parameter)], build.given(parameter));
      return {
        ...spanOf(clause),
        caught: lower.parts(childOf(parameter, "catch_type")),
        steps: [naming, ...lower.block(clause, "body")],
      };
    });
  const [steps, last] = [[...opening, ...lower.block(node, "body")], lower.steps(childOf(node, "finally_clause"))];
  return handlers.length + last.length === 0 ? steps : [{ ...spanOf(node), kind: "try", steps, handlers, last }];
}

const TERMS: common.Rules<Term> = {
  "identifier type_identifier this super": common.asName,
  "parenthesized_expression class_literal generic_type": common.asInner,
  cast_expression: (node, lower) => common.typed(lower.field(node, "value"), fieldOf(node, "type")),
  string_literal: (node) => build.string(node, unescaped(node.text.replace(/^"""\s*\n|"""$|^"|"$/g, ""))),
  character_literal: (node) => common.typed(build.string(node, unescaped(node.text.slice(1, -1))), "char"),
  "decimal_integer_literal decimal_floating_point_literal": (node) => {
    const [, digits = "", suffix] = /^(.*?)([lfd])?$/.exec(node.text.toLowerCase().replaceAll("_", "")) ?? [];
    return common.typed(build.literal(node, "number", digits), suffix);
  },
  "hex_integer_literal octal_integer_literal binary_integer_literal": (node) =>
    build.literal(node, "number", node.text),
  "true false": common.asBoolean,
  null_literal: common.asNull,
  "field_access scoped_type_identifier method_reference": (node, lower) =>
    build.member(node, common.asInner(node, lower), node.children.at(-1)?.text ?? ""),
  array_access: (node, lower) => build.operation(node, "[]", ...lower.parts(node)),
  method_invocation: (node, lower) => {
    const [owner, own] = [fieldOf(node, "object"), fieldOf(node, "name") ?? node];
    const callee = owner
      ? build.member({ start: node.start, end: own.end }, lower.term(owner), own.text)
      : common.asName(own);
    return build.call(node, callee, lower.parts(fieldOf(node, "arguments")));
  },
  object_creation_expression: (node, lower) => {
    const [type, body, args] = [
      lower.field(node, "type"),
      childOf(node, "class_body"),
      lower.parts(fieldOf(node, "arguments")),
    ];
    return build.call(node, type, body ? [...args, classOf(body, [], body, lower)] : args);
  },
  array_creation_expression: (node, lower) =>
    fieldOf(node, "value")
      ? common.typed(lower.field(node, "value"), `${fieldOf(node, "type")?.text}[]`)
      : lower.other(node),
  "array_initializer element_value_array_initializer": (node, lower) => build.list(node, lower.parts(node)),
  "binary_expression unary_expression instanceof_expression": (node, lower) =>
    common.asOperation(node, lower, common.STRICT),
  "assignment_expression update_expression": common.asAssignment,
  ternary_expression: (node, lower) => build.operation(node, "?:", ...lower.parts(node)),
  "annotation marker_annotation": annotation,
  formal_parameter: (node) => common.typed(nameOf(node), fieldOf(node, "type")),
  spread_parameter: (node) => build.operation(node, "...", nameOf(childOf(node, "variable_declarator") ?? node)),
  lambda_expression: (node, lower) => {
    const [parameters, body] = [fieldOf(node, "parameters"), fieldOf(node, "body")];
    const patterns = parameters?.type === "identifier" ? [common.asName(parameters)] : lower.parts(parameters);
    const steps = body && body.type !== "block" ? [build.leave(body, "return", lower.term(body))] : undefined;
    return lower.function(node, patterns, body, {}, steps);
  },
};

const STEPS: common.Rules<Step | Step[]> = {
  "program block class_body interface_body constructor_body expression_statement finally_clause": common.asSteps,
  "static_initializer synchronized_statement enum_body enum_body_declarations": common.asSteps,
  "package_declaration ;": common.asNothing,
  labeled_statement: (node, lower) => lower.steps(partsOf(node)[1]),
  import_declaration: (node) => {
    const path = partsOf(node)[0]?.text ?? "";
    const [owner, last] = [path.replace(/\.\w+$/, ""), afterLast(".", path)];
    if (childOf(node, "asterisk")) return build.bind(node, [build.name(node, "*")], build.imported(node, path));
    const value = childOf(node, "static")
      ? build.member(node, build.imported(node, owner), last)
      : build.imported(node, path);
    return build.bind(node, [build.name(node, last)], value);
  },
  "class_declaration interface_declaration record_declaration enum_declaration": (node, lower) => {
    const interfaces = partsOf(fieldOf(node, "interfaces") ?? childOf(node, "extends_interfaces")).flatMap(partsOf);
    const bases = [...partsOf(fieldOf(node, "superclass")), ...interfaces].map(lower.term);
    return build.bind(node, [nameOf(node)], classOf(node, bases, fieldOf(node, "body"), lower));
  },
  "method_declaration constructor_declaration": (node, lower) => {
    const [body, head] = [fieldOf(node, "body"), { attributes: attributesOf(node, lower), receiver: "this" }];
    const target = node.type.startsWith("method") ? nameOf(node) : build.name(node, "constructor");
    return body
      ? build.bind(node, [target], lower.function(node, lower.parts(fieldOf(node, "parameters")), body, head))
      : [];
  },
  "local_variable_declaration field_declaration constant_declaration": variables,
  assert_statement: (node, lower) =>
    build.perform(node, build.call(node, build.name(node, "assert"), lower.parts(node))),
  if_statement: common.asBranch,
  enhanced_for_statement: (node, lower) =>
    build.loop(node, [nameOf(node)], lower.field(node, "value"), lower.block(node, "body")),
  "for_statement while_statement do_statement": (node, lower) => [
    ...common.fieldsOf(node, "init").flatMap(lower.steps),
    build.loop(node, [], lower.optional(fieldOf(node, "condition")), [
      ...lower.block(node, "body"),
      ...common.fieldsOf(node, "update").flatMap(lower.steps),
    ]),
  ],
  switch_expression: (node, lower) => {
    const isLabel = ({ type }: SyntaxNode): boolean => type === "switch_label";
    const cases = partsOf(fieldOf(node, "body")).map((each) => ({
      node: each,
      values: partsOf(each)
        .filter(isLabel)
        .flatMap((label) => lower.parts(label)),
      steps: partsOf(each)
        .filter((part) => !isLabel(part))
        .flatMap(lower.steps),
    }));
    return common.casesOf(lower.field(node, "condition"), cases);
  },
  "try_statement try_with_resources_statement": tryOf,
  "return_statement throw_statement break_statement continue_statement": common.asLeaving,
};

export const java = new common.Lowering(TERMS, STEPS);
