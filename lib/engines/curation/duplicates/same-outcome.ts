import type { Outcome } from "./outcome";
import { ANY_OBJECT, isDescription, isVague } from "./vocabulary";

const NOTHING = new Set(["null", "empty"]);

function keepsOrder(longer: Outcome, shorter: Outcome): boolean {
  let at = 0;
  // A lone status may be named first or last.
  const isPlaced = (check: string): boolean =>
    check !== ANY_OBJECT && longer.checks.has(check) && shorter.statuses.join() !== check;
  return shorter.sequence.filter(isPlaced).every((check) => {
    at = longer.sequence.indexOf(check, at) + 1;
    return at > 0;
  });
}

function keepsValues(longer: Outcome, shorter: Outcome): boolean {
  const keepsBinding = ([subject, values]: [string, Set<string>]): boolean =>
    [...values].every((value) => longer.bindings.get(subject)?.has(value) ?? true);
  const isGivenToAnother = ([subject, value]: [string, string]): boolean =>
    !longer.bindings.get(subject)?.has(value) && longer.equalities.some(([, given]) => given === value);
  const isContradicted = ([subject, predicate]: [string, string]): boolean =>
    isVague(predicate) && longer.predicates.has(subject) && !` ${longer.text} `.includes(` ${predicate} `);
  const emptiesField = ([subject, value]: [string, string]): boolean =>
    NOTHING.has(value) && subject !== "array" && shorter.checks.has(subject) && !shorter.checks.has(value);
  // In "name starts with 'A'" and "count grows by 3" a new word leads to the value, which the subject no longer equals.
  const sequence = longer.sequence.filter((check) => shorter.checks.has(check) || !isDescription(check));
  const isRelatedOtherwise = ([, value]: [string, string]): boolean =>
    sequence.every((check, at) => check !== value || (at > 0 && !shorter.checks.has(sequence[at - 1] ?? "")));
  const isNarrowed = (term: string): boolean =>
    [...(longer.qualifiers.get(term) ?? [""])].every((word) => word !== "" && !shorter.qualifiers.has(word));
  return (
    ![...shorter.terms].some(isNarrowed) &&
    [...shorter.bindings].every(keepsBinding) &&
    ![...shorter.predicates].some(isContradicted) &&
    !shorter.equalities.some(isGivenToAnother) &&
    !shorter.equalities.some(isRelatedOtherwise) &&
    !longer.equalities.some(emptiesField)
  );
}

/** Naming a body's fields says that it is an object, 201 that it was created, and error.code that it has an error. */
function isImplied(check: string, longer: Outcome, shorter: Outcome): boolean {
  if (check === ANY_OBJECT) return shorter.checks.size > 1 && !longer.checks.has("array");
  if (check === "created" && !shorter.terms.has(check)) return longer.statuses.includes("201");
  return /^[a-z_]+$/i.test(check) && [...longer.checks].some((field) => field.startsWith(`${check}.`));
}

/** Whether `longer` checks all that `shorter` does, and contradicts none of it. */
export function extendsOutcome(longer: Outcome, shorter: Outcome): boolean {
  if (longer.text === shorter.text) return true;
  if (shorter.checks.size === 0 || longer.hedges !== shorter.hedges) return false;
  for (const check of shorter.checks) if (!longer.checks.has(check) && !isImplied(check, longer, shorter)) return false;
  const bothHaveStatus = shorter.statuses.length > 0 && longer.statuses.length > 0;
  if (bothHaveStatus && shorter.statuses.join() !== longer.statuses.join()) return false;
  return (
    [...shorter.denials].every((denial) => longer.denials.has(denial)) &&
    keepsValues(longer, shorter) &&
    (!(shorter.isOrdered && longer.isOrdered) || keepsOrder(longer, shorter))
  );
}

export const isSameOutcome = (a: Outcome, b: Outcome): boolean => extendsOutcome(a, b) || extendsOutcome(b, a);
