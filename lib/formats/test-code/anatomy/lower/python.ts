import { ancestorsOf, childOf, fieldOf, partsOf, type SyntaxNode, spanOf } from "../../syntax";
import { unescaped } from "../../titles";
import * as build from "../build";
import type { Step, Term } from "../terms";
import * as common from "./lowering";

type Lowering = common.Lowering;

const SPELLINGS = { ...common.STRICT, and: "&&", or: "||", not: "!" };

function stringOf(node: SyntaxNode, lower: Lowering): Term {
  const prefix = node.children[0]?.text.toLowerCase() ?? "";
  const pieces = partsOf(node)
    .slice(1, -1)
    .map((part) => {
      if (part.type !== "interpolation")
        return build.string(part, prefix.includes("r") ? part.text : unescaped(part.text));
      return partsOf(part).length === 1 ? common.asInner(part, lower) : lower.other(part);
    });
  return common.typed(joined(node, pieces), prefix.includes("b") ? "bytes" : null);
}

const joined = (node: SyntaxNode, pieces: Term[]): Term =>
  pieces.every((piece) => piece.kind === "literal" && !piece.typed)
    ? build.string(node, pieces.map(build.textIn).join(""))
    : build.operation(node, "+", ...pieces);

function argumentsOf(node: SyntaxNode | undefined, lower: Lowering): Term[] {
  if (node?.type !== "argument_list") return node ? [lower.term(node)] : [];
  const named = partsOf(node).filter(({ type }) => type === "keyword_argument");
  const fields = named.map((each) => ({
    key: build.string(each, partsOf(each)[0]?.text ?? ""),
    value: lower.field(each, "value"),
  }));
  const args = partsOf(node)
    .filter((part) => !named.includes(part))
    .map(lower.term);
  return named.length > 0 ? [...args, build.record(node, fields, build.NAMED)] : args;
}

/** `a < b < c` is two comparisons. */
function comparison(node: SyntaxNode, lower: Lowering): Term {
  const operands = lower.parts(node);
  const pairs = node.children
    .filter(({ isNamed }) => !isNamed)
    .map(({ type }, at) => {
      const operator = common.STRICT[type] ?? type.replace(/^not | not$/, "");
      const compared = build.operation(node, operator, ...operands.slice(at, at + 2));
      return type.includes("not") ? build.not(compared) : compared;
    });
  return pairs.reduce((left, right) => build.operation(node, "&&", left, right));
}

function definition(node: SyntaxNode, lower: Lowering): Step {
  const inner = fieldOf(node, "definition") ?? node;
  const attributes = node.children
    .filter(({ type }) => type === "decorator")
    .map((each) => common.asInner(each, lower));
  const [target, body] = [lower.field(inner, "name"), fieldOf(inner, "body")];
  if (inner.type === "class_definition") {
    const bases = argumentsOf(fieldOf(inner, "superclasses"), lower);
    return build.bind(node, [target], build.classOf(node, bases, lower.function(node, [], body, { attributes })));
  }
  const patterns = partsOf(fieldOf(inner, "parameters"))
    .filter(({ type }) => !type.endsWith("separator"))
    .map(lower.term);
  const isMethod =
    node.parent?.parent?.type === "class_definition" &&
    !attributes.some((each) => build.dotted(each) === "staticmethod");
  const receiver = isMethod && patterns[0]?.kind === "name" ? build.dotted(patterns.shift()) : null;
  return build.bind(node, [target], lower.function(node, patterns, body, { attributes, receiver }));
}

function assignment(node: SyntaxNode, lower: Lowering): Step {
  const left = fieldOf(node, "left");
  const body = fieldOf(
    ancestorsOf(node).find(({ type }) => type === "function_definition"),
    "body",
  );
  const isOuter = partsOf(body).some(
    (step) => /^(?:nonlocal|global)_/.test(step.type) && partsOf(step).some(({ text }) => text === left?.text),
  );
  const target = lower.term(left);
  const targets = target.kind === "list" ? target.items : [target];
  return build.bind(
    node,
    targets,
    lower.optional(fieldOf(node, "right")),
    !isOuter && /^(?:name|list)$/.test(target.kind),
  );
}

function imports(node: SyntaxNode): Step[] {
  const from = fieldOf(node, "module_name")?.text;
  if (from && childOf(node, "wildcard_import"))
    return [build.bind(node, [build.name(node, "*")], build.imported(node, from))];
  return common.fieldsOf(node, "name").map((item) => {
    const [own, alias] = [(fieldOf(item, "name") ?? item).text, fieldOf(item, "alias")?.text];
    const local = alias ?? own.replace(/\..*/s, "");
    const value = from
      ? build.member(item, build.imported(node, from), own)
      : build.imported(item, alias ? own : local);
    return build.bind(item, [build.name(item, local)], value);
  });
}

/** Splits `a as b` into the value, and the step that names it. */
function aliased(node: SyntaxNode | undefined, lower: Lowering): { values: Term[]; naming: Step[] } {
  if (node?.type !== "as_pattern") return { values: node ? [lower.term(node)] : [], naming: [] };
  return {
    values: [common.asInner(node, lower)],
    naming: [build.bind(node, [lower.field(node, "alias")], build.given(node))],
  };
}

/** `getattr(a, "b")` is `a.b`. */
function callOf(node: SyntaxNode, lower: common.Lowering): Term {
  const [callee, args] = [lower.field(node, "function"), argumentsOf(fieldOf(node, "arguments"), lower)];
  const [owner, key] = build.dotted(callee) === "getattr" && args.length === 2 ? args : [];
  const name = build.textIn(key);
  return owner && name ? build.member(node, owner, name) : build.call(node, callee, args);
}

const TERMS: common.Rules<Term> = {
  identifier: common.asName,
  "parenthesized_expression await typed_parameter as_pattern_target case_pattern": common.asInner,
  string: stringOf,
  concatenated_string: (node, lower) => joined(node, lower.parts(node)),
  "integer float": (node) => build.literal(node, "number", node.text.replaceAll("_", "")),
  "true false": common.asBoolean,
  none: common.asNull,
  attribute: (node, lower) => build.member(node, lower.field(node, "object"), fieldOf(node, "attribute")?.text ?? ""),
  subscript: (node, lower) => build.operation(node, "[]", ...lower.parts(node)),
  call: callOf,
  "list list_pattern pattern_list tuple_pattern": (node, lower) => build.list(node, lower.parts(node)),
  "tuple expression_list set": (node, lower) =>
    common.typed(build.list(node, lower.parts(node)), node.type === "set" ? "set" : "tuple"),
  dictionary: (node, lower) =>
    build.record(
      node,
      partsOf(node).map((part) =>
        part.type === "pair"
          ? { key: lower.field(part, "key"), value: lower.field(part, "value") }
          : { key: build.string(part, "..."), value: lower.term(part) },
      ),
    ),
  "binary_operator boolean_operator unary_operator not_operator yield dictionary_splat dictionary_splat_pattern": (
    node,
    lower,
  ) => common.asOperation(node, lower, SPELLINGS),
  "list_splat list_splat_pattern": (node, lower) => build.operation(node, "...", ...lower.parts(node)),
  comparison_operator: comparison,
  "assignment augmented_assignment named_expression": common.asAssignment,
  conditional_expression: (node, lower) =>
    build.operation(node, "?:", ...[1, 0, 2].map((at) => lower.term(partsOf(node)[at]))),
  "default_parameter typed_default_parameter": (node, lower) =>
    build.operation(node, "=", lower.field(node, "name"), lower.field(node, "value")),
  lambda: (node, lower) => {
    const body = fieldOf(node, "body");
    return lower.function(node, lower.parts(fieldOf(node, "parameters")), body, {}, [
      build.leave(body ?? node, "return", lower.term(body)),
    ]);
  },
};

const STEPS: common.Rules<Step | Step[]> = {
  "module block else_clause finally_clause": common.asSteps,
  "pass_statement global_statement nonlocal_statement future_import_statement": common.asNothing,
  expression_statement: (node, lower) =>
    partsOf(node)
      .filter(({ type }) => type !== "string")
      .flatMap(lower.steps),
  assignment,
  "function_definition class_definition decorated_definition": definition,
  "import_statement import_from_statement": imports,
  delete_statement: (node, lower) => build.perform(node, build.operation(node, "delete", ...lower.parts(node))),
  assert_statement: (node, lower) =>
    build.perform(node, build.call(node, build.name(node, "assert"), lower.parts(node))),
  if_statement: (node, lower) =>
    [node, ...common.fieldsOf(node, "alternative")].reduceRight((otherwise: Step[], each) => {
      if (each.type === "else_clause") return lower.steps(each);
      return [
        build.branch(
          { start: each.start, end: node.end },
          lower.field(each, "condition"),
          lower.block(each, "consequence"),
          otherwise,
        ),
      ];
    }, []),
  "for_statement while_statement": (node, lower) => {
    const [variables, over] = [common.fieldsOf(node, "left"), fieldOf(node, "right") ?? fieldOf(node, "condition")];
    return [
      build.loop(node, variables.map(lower.term), lower.term(over), lower.block(node, "body")),
      ...lower.block(node, "alternative"),
    ];
  },
  match_statement: (node, lower) => {
    const cases = partsOf(fieldOf(node, "body")).map((each) => {
      const patterns = partsOf(each).filter(({ field, text }) => field !== "consequence" && text !== "_");
      return { node: each, values: patterns.map(lower.term), steps: lower.block(each, "consequence") };
    });
    return common.casesOf(lower.field(node, "subject"), cases);
  },
  try_statement: (node, lower) => {
    const handlers = partsOf(node)
      .filter(({ type }) => type.startsWith("except"))
      .map((clause) => {
        const { values, naming } = aliased(
          partsOf(clause).find(({ type }) => type !== "block"),
          lower,
        );
        const caught = values.flatMap((value) => (value.kind === "list" ? value.items : value));
        return { ...spanOf(clause), caught, steps: [...naming, ...lower.steps(childOf(clause, "block"))] };
      });
    const steps = [...lower.block(node, "body"), ...lower.steps(childOf(node, "else_clause"))];
    return { ...spanOf(node), kind: "try", steps, handlers, last: lower.steps(childOf(node, "finally_clause")) };
  },
  with_statement: (node, lower) =>
    partsOf(childOf(node, "with_clause")).reduceRight(
      (steps: Step[], item): Step[] => {
        const { values, naming } = aliased(fieldOf(item, "value"), lower);
        return [{ ...spanOf(node), kind: "with", resources: values, steps: naming.concat(steps) }];
      },
      lower.block(node, "body"),
    ),
  "return_statement raise_statement break_statement continue_statement": common.asLeaving,
};

export const python = new common.Lowering(TERMS, STEPS);
