import { childOf, fieldOf, partsOf, type SyntaxNode } from "../../syntax";
import { unescaped } from "../../titles";
import * as build from "../build";
import type { Step, Term } from "../terms";
import * as common from "./lowering";

type Lowering = common.Lowering;

const oneOf = (node: SyntaxNode | undefined, lower: Lowering): Term | null => {
  const values = lower.parts(node);
  return node && values.length > 1 ? build.list(node, values) : (values[0] ?? null);
};

const patternsOf = (parameters: SyntaxNode | undefined): Term[] =>
  partsOf(parameters).flatMap((each) => {
    const names = common.fieldsOf(each, "name").map(common.asName);
    const patterns = (names.length > 0 ? names : [build.name(each, "_")]).map((name) =>
      common.typed(name, fieldOf(each, "type")),
    );
    return each.type.startsWith("variadic") ? [build.operation(each, "...", ...patterns)] : patterns;
  });

function functionOf(node: SyntaxNode, lower: Lowering): Term {
  const receiver = build.dotted(patternsOf(fieldOf(node, "receiver"))[0]) || null;
  return lower.function(node, patternsOf(fieldOf(node, "parameters")), fieldOf(node, "body"), { receiver });
}

/** Values given by position are named after their fields where the type is written out beside them. */
function compositeOf(body: SyntaxNode, type: SyntaxNode | undefined, lower: Lowering): Term {
  const elementType = fieldOf(type, "element") ?? fieldOf(type, "value");
  const elementOf = (node: SyntaxNode | undefined): Term => {
    const inner = node?.type === "literal_element" ? partsOf(node)[0] : node;
    return inner?.type === "literal_value" ? compositeOf(inner, elementType, lower) : lower.term(inner);
  };
  const elements = partsOf(body);
  const label = type?.text.replace(/struct\s*\{.*/s, "struct").replace(/\s+/g, "") ?? null;
  const declared = partsOf(childOf(type, "field_declaration_list")).flatMap((each) => common.fieldsOf(each, "name"));
  const isKeyed = elements[0]?.type === "keyed_element";
  if (!isKeyed && declared.length === 0 && (fieldOf(type, "element") || (!type && elements.length > 0)))
    return common.typed(build.list(body, elements.map(elementOf)), label);
  const fields = elements.map((element, at) => {
    if (!isKeyed) return { key: build.string(element, declared[at]?.text ?? `${at}`), value: elementOf(element) };
    const [key, value] = partsOf(element).map(elementOf) as [Term, Term];
    return { key: key.kind === "name" && type?.type !== "map_type" ? build.string(key, key.name) : key, value };
  });
  return build.record(body, fields, label);
}

function switchOf(node: SyntaxNode, lower: Lowering): Step[] {
  const cases = partsOf(node)
    .filter(({ type }) => type.endsWith("_case"))
    .map((each) => {
      const head = partsOf(each).filter(({ field }) => field !== null);
      const values = head.flatMap((part) => (part.type === "expression_list" ? lower.parts(part) : lower.other(part)));
      return {
        node: each,
        values,
        steps: partsOf(each)
          .filter(({ field }) => field === null)
          .flatMap(lower.steps),
      };
    });
  return [...lower.block(node, "initializer"), ...common.casesOf(lower.optional(fieldOf(node, "value")), cases)];
}

const TERMS: common.Rules<Term> = {
  "identifier type_identifier field_identifier package_identifier": common.asName,
  "parenthesized_expression literal_element": common.asInner,
  expression_list: (node, lower) => oneOf(node, lower) ?? lower.other(node),
  type_assertion_expression: (node, lower) => build.operation(node, "as", ...lower.parts(node)),
  interpreted_string_literal: (node) => build.string(node, unescaped(node.text.slice(1, -1))),
  raw_string_literal: (node) => build.string(node, node.text.slice(1, -1)),
  rune_literal: (node) => common.typed(build.string(node, unescaped(node.text.slice(1, -1))), "rune"),
  "int_literal float_literal": (node) => build.literal(node, "number", node.text.replaceAll("_", "")),
  "true false": common.asBoolean,
  nil: common.asNull,
  "selector_expression qualified_type": (node, lower) =>
    build.member(node, common.asInner(node, lower), partsOf(node)[1]?.text ?? ""),
  index_expression: (node, lower) => build.operation(node, "[]", ...lower.parts(node)),
  call_expression: (node, lower) =>
    common.typed(
      build.call(node, lower.field(node, "function"), lower.parts(fieldOf(node, "arguments"))),
      fieldOf(node, "type_arguments"),
    ),
  composite_literal: (node, lower) => ({
    ...compositeOf(fieldOf(node, "body") ?? node, fieldOf(node, "type"), lower),
    start: node.start,
  }),
  "binary_expression unary_expression variadic_argument": (node, lower) =>
    common.asOperation(node, lower, common.STRICT),
  "inc_statement dec_statement": common.asAssignment,
  func_literal: functionOf,
};

const STEPS: common.Rules<Step | Step[]> = {
  "source_file block statement_list expression_statement import_declaration import_spec_list": common.asSteps,
  "var_declaration var_spec_list const_declaration": common.asSteps,
  "package_clause empty_statement": common.asNothing,
  labeled_statement: (node, lower) => lower.steps(partsOf(node)[1]),
  "go_statement defer_statement": (node, lower) => build.perform(node, common.asOperation(node, lower)),
  import_spec: (node) => {
    const source = fieldOf(node, "path")?.text.slice(1, -1) ?? "";
    const local = fieldOf(node, "name")?.text ?? source.replace(/[/.]v\d+$/, "").replace(/.*\/(?:go-)?/, "");
    return build.bind(node, [build.name(node, local === "." ? "*" : local)], build.imported(node, source));
  },
  "function_declaration method_declaration": (node, lower) => {
    const owner = patternsOf(fieldOf(node, "receiver"))[0]?.typed?.replace(/^\*|\[.*/g, "");
    const own = fieldOf(node, "name")?.text ?? "";
    return build.bind(node, [build.name(node, owner ? `${owner}.${own}` : own)], functionOf(node, lower));
  },
  "var_spec const_spec": (node, lower) => {
    const [value, type] = [oneOf(fieldOf(node, "value"), lower), fieldOf(node, "type")];
    const targets = common.fieldsOf(node, "name").map((each) => common.typed(common.asName(each), type));
    return build.bind(node, targets, value?.kind === "literal" ? common.typed(value, type) : value);
  },
  "short_var_declaration assignment_statement": (node, lower) => {
    const operator = common.operatorOf(node);
    if (!/^:?=$/.test(operator)) return build.perform(node, common.asAssignment(node, lower));
    return build.bind(node, lower.parts(fieldOf(node, "left")), lower.field(node, "right"), operator === ":=");
  },
  if_statement: (node, lower) => [...lower.block(node, "initializer"), common.asBranch(node, lower)],
  for_statement: (node, lower) => {
    const [head, body] = [partsOf(node).find(({ field }) => field !== "body"), lower.block(node, "body")];
    if (head?.type === "range_clause")
      return build.loop(node, lower.parts(fieldOf(head, "left")), lower.field(head, "right"), body);
    const over = lower.optional(head?.type === "for_clause" ? fieldOf(head, "condition") : head);
    return [...lower.block(head, "initializer"), build.loop(node, [], over, [...body, ...lower.block(head, "update")])];
  },
  "expression_switch_statement type_switch_statement select_statement": switchOf,
  "return_statement break_statement continue_statement": common.asLeaving,
};

export const go = new common.Lowering(TERMS, STEPS);
