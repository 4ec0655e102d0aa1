import { dotted, operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import { termKey } from "@/lib/formats/test-code/anatomy/keys";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Term, TermOf } from "@/lib/formats/test-code/anatomy/terms";
import { namesIn, walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { memoize } from "../../../collections";
import { both, opposite, type Truth } from "./halt";

export type Constants = ReadonlyMap<string, Term | null>;

const DEEPEST = 8;
const ENVIRONMENT =
  /\b(?:env|environ|platform|arch|os|sys|runtime|process|navigator|window|globalThis|typeof|ci|short|goos|goarch|getenv|lookupenv|system|java|jdk|jre|node|py\d*|pypy|versions?|win(?:32|dows)?|mac(?:os)?|darwin|linux|unix|posix|browser|supports?|supported|available|installed|docker|network|root)\b/i;

/** The names that a file gives a value once and for all. */
export const constantsOf = memoize(({ steps, borrowed }: DissectedFile): Constants => {
  const constants = new Map<string, Term | null>();
  const note = (name: string, value: Term | null): void => void constants.set(name, constants.has(name) ? null : value);
  walkTerms(
    steps,
    (term) => {
      // Go's `&name` lets other code set it, as a flag does.
      const [target] = [...operandsOf(term, "="), ...operandsOf(term, "&")];
      for (const name of term.kind === "function" ? term.parameters : target ? namesIn(target) : []) note(name, null);
    },
    (step) => {
      if (step.kind === "loop") for (const name of step.variables.flatMap(namesIn)) note(name, null);
      if (step.kind !== "bind") return;
      for (const target of step.targets)
        for (const name of target.kind === "member" ? [target.name] : namesIn(target))
          note(name, step.targets.length === 1 && target.kind === "name" ? step.value : null);
    },
  );
  for (const [name, value] of borrowed) if (constants.get(name)) constants.set(name, value);
  return constants;
});

export function resolved(term: Term, constants: Constants, depth = 0): Term {
  const value = term.kind === "name" && depth < DEEPEST && constants.get(term.name);
  return value ? resolved(value, constants, depth + 1) : term;
}

const COMPARISONS: Record<string, (order: number) => boolean> = {
  "===": (order) => order === 0,
  "==": (order) => order === 0,
  "!==": (order) => order !== 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

/** Null where it is not known which is greater. */
function orderOf(left: Term, right: Term): number | null {
  if (left.kind === "literal" && right.kind === "literal") {
    if (left.type !== right.type) return null;
    return left.type === "number" ? Number(left.value) - Number(right.value) : left.value.localeCompare(right.value);
  }
  return /^(?:name|member)$/.test(left.kind) && termKey(left) === termKey(right) ? 0 : null;
}

function truthOfOperation({ operator, operands }: TermOf<"operation">, constants: Constants, depth: number): Truth {
  const [left, right] = operands.map((operand) => resolved(operand, constants));
  const truth = (term: Term | undefined): Truth => (term ? truthOf(term, constants, depth + 1) : null);
  if (operator === "!") return opposite(truth(left));
  if (!left || !right) return null;
  if (operator === "&&" || operator === "||") {
    if (areOpposites(left, right)) return operator === "||";
    return operator === "&&"
      ? both(truth(left), truth(right))
      : opposite(both(opposite(truth(left)), opposite(truth(right))));
  }
  // A runner imports a file, and does not run it as a script.
  if (dotted(left) === "__name__" && operator === "===" && textIn(right) === "__main__") return false;
  const order = orderOf(left, right);
  return order === null || Number.isNaN(order) ? null : (COMPARISONS[operator]?.(order) ?? null);
}

function areOpposites(left: Term, right: Term): boolean {
  const keyOf = (term: Term, operator: string): string => operandsOf(term, operator).map(termKey).join();
  const denies = (one: Term, other: Term): boolean =>
    keyOf(one, "!") === termKey(other) || (keyOf(one, "!==") !== "" && keyOf(one, "!==") === keyOf(other, "==="));
  return denies(left, right) || denies(right, left);
}

export function truthOf(condition: Term, constants: Constants, depth = 0): Truth {
  const term = resolved(condition, constants);
  if (term.kind === "operation") return depth < DEEPEST ? truthOfOperation(term, constants, depth) : null;
  if (term.kind === "member" && /^Boolean\.(?:TRUE|FALSE)$/.test(dotted(term))) return term.name === "TRUE";
  if (term.kind !== "literal") return null;
  // A file's `None` is a placeholder more often than a constant.
  if (term.type === "null") return term === condition ? false : null;
  return term.type === "string" ? term.value !== "" : !/^(?:false|0)$/.test(textIn(term) ?? "");
}

/** Whether a condition asks about the platform or the environment, and not about what the test found. */
export function asksEnvironment(condition: Term, constants: Constants): boolean {
  const names: string[] = [];
  walkTerms([condition, resolved(operandsOf(condition, "!")[0] ?? condition, constants)], (term) => {
    if (term.kind === "name" || term.kind === "member") names.push(term.name);
    if (term.kind === "operation") names.push(term.operator);
    return term.kind !== "function";
  });
  return ENVIRONMENT.test(names.join(" ").replace(/_|(?<=[a-z])(?=[A-Z])/g, " "));
}
