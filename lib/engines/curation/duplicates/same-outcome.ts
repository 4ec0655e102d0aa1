import { ANY_OBJECT, isVague, type Outcome } from "./outcome";

const NOTHING = new Set(["null", "empty"]);

function keepsOrder(longer: Outcome, shorter: Outcome): boolean {
  let at = 0;
  // A lone status may be named first or last.
  const isPlaced = (check: string): boolean => check !== ANY_OBJECT && shorter.statuses.join() !== check;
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
  return (
    [...shorter.bindings].every(keepsBinding) &&
    ![...shorter.predicates].some(isContradicted) &&
    !shorter.equalities.some(isGivenToAnother) &&
    !longer.equalities.some(emptiesField)
  );
}

/** Whether `longer` checks all that `shorter` does, and contradicts none of it. */
export function extendsOutcome(longer: Outcome, shorter: Outcome): boolean {
  if (longer.text === shorter.text) return true;
  if (shorter.checks.size === 0 || longer.hedges !== shorter.hedges) return false;
  // A text that names a body's fields need not say that it is an object.
  const impliesObject = shorter.checks.size > 1 && !longer.checks.has("array");
  for (const check of shorter.checks)
    if (!longer.checks.has(check) && !(check === ANY_OBJECT && impliesObject)) return false;
  const bothHaveStatus = shorter.statuses.length > 0 && longer.statuses.length > 0;
  if (bothHaveStatus && shorter.statuses.join() !== longer.statuses.join()) return false;
  return (
    [...shorter.denials].every((denial) => longer.denials.has(denial)) &&
    keepsValues(longer, shorter) &&
    (!(shorter.isOrdered && longer.isOrdered) || keepsOrder(longer, shorter))
  );
}

export const isSameOutcome = (a: Outcome, b: Outcome): boolean => extendsOutcome(a, b) || extendsOutcome(b, a);
