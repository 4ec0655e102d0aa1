import { fieldOf, partsOf, type SyntaxNode, spanOf } from "../../syntax";
import { bind, branch, leave, literal, name, operation, perform } from "../build";
import type { Head, Step, Term } from "../terms";
import { namesIn } from "../walk";

export type MaybeNode = SyntaxNode | null | undefined;

/** By the types of node that they take, with spaces between. */
export type Rules<Result> = Record<string, (node: SyntaxNode, lower: Lowering) => Result>;

const byType = <Result>(rules: Rules<Result>): Map<string, Rules<Result>[string]> =>
  new Map(Object.entries(rules).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule] as const)));

const NOWHERE = { start: 0, end: 0 };

/** Turns one grammar's nodes into terms and steps. What has no rule is kept, token for token. */
export class Lowering {
  private readonly termRules: Map<string, Rules<Term>[string]>;
  private readonly stepRules: Map<string, Rules<Step | Step[]>[string]>;

  constructor(terms: Rules<Term>, steps: Rules<Step | Step[]>) {
    this.termRules = byType(terms);
    this.stepRules = byType(steps);
  }

  readonly term = (node: MaybeNode): Term => {
    if (!node) return literal(NOWHERE, "null", "undefined");
    const rule = this.termRules.get(node.type);
    if (rule) return rule(node, this);
    return this.stepRules.has(node.type) ? this.function(node, [], node) : this.other(node);
  };

  readonly steps = (node: MaybeNode): Step[] => {
    if (!node) return [];
    const steps = this.stepRules.get(node.type)?.(node, this) ?? statementOf(node, this.term(node));
    return Array.isArray(steps) ? steps : [steps];
  };

  other(node: SyntaxNode): Term {
    const tokens = node.children.map((child) => (child.isNamed ? "_" : child.type)).join(" ") || node.text;
    return { ...spanOf(node), kind: "other", tokens: `${node.type} ${tokens}`, parts: this.parts(node) };
  }

  field(node: MaybeNode, field: string): Term {
    return this.term(fieldOf(node, field));
  }

  optional(node: MaybeNode): Term | null {
    return node ? this.term(node) : null;
  }

  parts(node: MaybeNode): Term[] {
    return partsOf(node).map(this.term);
  }

  block(node: MaybeNode, field: string): Step[] {
    return this.steps(fieldOf(node, field));
  }

  function(node: SyntaxNode, patterns: Term[], body: MaybeNode, head: Partial<Head> = {}, steps?: Step[]): Term {
    return {
      ...spanOf(node),
      kind: "function",
      parameters: patterns.flatMap(namesIn),
      steps: steps ?? this.steps(body),
      head: { body: spanOf(body ?? node), attributes: [], receiver: null, patterns, ...head },
    };
  }
}

function statementOf(node: SyntaxNode, term: Term): Step {
  const [target, value] = term.kind === "operation" && term.operator === "=" ? term.operands : [];
  return target && value ? bind(node, [target], value, false) : perform(node, term);
}

export const asName = (node: SyntaxNode): Term => name(node, node.text);
export const asInner = (node: SyntaxNode, lower: Lowering): Term => lower.term(partsOf(node)[0]);
export const asSteps = (node: SyntaxNode, lower: Lowering): Step[] => partsOf(node).flatMap(lower.steps);
export const asBoolean = (node: SyntaxNode): Term => literal(node, "boolean", node.text.toLowerCase());
export const asNull = (node: SyntaxNode): Term => literal(node, "null", "null");
export const asNothing = (): Step[] => [];
export const typed = (term: Term, type: MaybeNode | string): Term =>
  type ? { ...term, typed: typeof type === "string" ? type : type.text.replace(/\s+/g, "") } : term;

/** Outside JavaScript, these compare without coercion. */
export const STRICT: Record<string, string> = { "==": "===", "!=": "!==" };

export const operatorOf = (node: SyntaxNode): string => node.children.find(({ isNamed }) => !isNamed)?.type ?? "";

export function asOperation(node: SyntaxNode, lower: Lowering, spellings: Record<string, string> = {}): Term {
  const [operator, operands] = [operatorOf(node), lower.parts(node)];
  const [only] = operands.length === 1 ? operands : [];
  if (operator === "-" && only?.kind === "literal" && only.type === "number")
    return { ...only, ...spanOf(node), value: `-${only.value}` };
  return operation(node, spellings[operator] ?? operator, ...operands);
}

/** `a = b`, `a += b` and `a++`. */
export function asAssignment(node: SyntaxNode, lower: Lowering): Term {
  const [operator, parts] = [operatorOf(node), partsOf(node)];
  const target = lower.term(parts[0]);
  const value = parts.length > 1 ? lower.term(parts.at(-1)) : literal(node, "number", "1");
  const combined = /^:?=$/.test(operator) ? value : operation(node, operator.slice(0, -1), target, value);
  return operation(node, "=", target, combined);
}

interface Case {
  node: SyntaxNode;
  /** None for the default. */
  values: Term[];
  steps: Step[];
}

/** A `switch`, as a chain of branches. */
export function casesOf(subject: Term | null, cases: Case[]): Step[] {
  const stepsOf = ({ steps }: Case): Step[] => steps.filter((step) => step.kind !== "leave" || step.how !== "break");
  return cases
    .filter(({ values }) => values.length > 0)
    .reduceRight(
      (otherwise, each) => {
        const tests = each.values.map((value) => (subject ? operation(value, "===", subject, value) : value));
        const condition = tests.reduce((left, right) => operation(each.node, "||", left, right));
        return [
          branch(
            { start: each.node.start, end: Math.max(each.node.end, otherwise.at(-1)?.end ?? 0) },
            condition,
            stepsOf(each),
            otherwise,
          ),
        ];
      },
      cases.filter(({ values }) => values.length === 0).flatMap(stepsOf),
    );
}

export const fieldsOf = (node: MaybeNode, field: string): SyntaxNode[] =>
  node?.children.filter((child) => child.field === field && child.isNamed) ?? [];

/** For a node whose type is `return_statement` or the like. */
export function asLeaving(node: SyntaxNode, lower: Lowering): Step {
  const how = (["return", "break", "continue"] as const).find((word) => node.type.startsWith(word)) ?? "throw";
  return leave(node, how, lower.optional(partsOf(node)[0]));
}

/** For an `if_statement` whose `else` is one node. */
export const asBranch = (node: SyntaxNode, lower: Lowering): Step =>
  branch(node, lower.field(node, "condition"), lower.block(node, "consequence"), lower.block(node, "alternative"));
