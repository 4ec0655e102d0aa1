import { dotted, lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Anatomy, Assertion } from "@/lib/formats/test-code/anatomy/model";
import type { Version } from "../change";
import type { Survivor } from "./loss";
import { isTautology, isVague, strengthOf } from "./strength";
import { valuesOf } from "./surroundings";
import { isSame, literalsIn, routeOf, stepsIn } from "./terms";

const CHECKING = /^_*(?:check|verify|expect|ensure|require|should|test)/i;

/** The test now calls something that could not be followed, and that may check what it used to check itself. */
export function hasUnseenChecks({ before, after }: Survivor): boolean {
  const references = ({ anatomy, file }: Version): number =>
    [file.text.slice(anatomy.test.start, anatomy.test.end), ...anatomy.helpers.map(({ site }) => site.text)]
      .join()
      .split("::assert").length;
  if (references(after) > references(before)) return true;
  const known = new Set(before.anatomy.calls.map(({ term }) => dotted(term)));
  const statements = new Set(stepsIn(after.anatomy.steps).map(({ start }) => start));
  return after.anatomy.calls.some(({ term, site }) => {
    const isStatement = statements.has(site.start) || site.file !== after.file.path;
    return (
      !known.has(dotted(term)) &&
      ((after.anatomy.mayAssertUnseen && isStatement) ||
        CHECKING.test(lastNameOf(term)) ||
        /^cy\.(?:.*\.)?contains$/.test(dotted(term)))
    );
  });
}

/** Of the assertions with no successor, those that no new one could be taken to replace. */
export function unreplaced(lost: Assertion[], fresh: Assertion[], { before, after, around }: Survivor): Assertion[] {
  // A result that is now an error has nothing left to check.
  const expectsError = ({ anatomy }: Version): boolean =>
    anatomy.assertions.some(({ relation, isNegated }) => relation === "fails" && !isNegated);
  if (around.hasNewCode && expectsError(after) && !expectsError(before)) return [];
  const real = fresh.filter((each) => !isTautology(each) && !each.isSwallowed);
  const strict = real.filter((each) => !isVague(each));
  if (real.length === 0) return lost;
  if (strict.length === 0) return lost.filter((each) => !isVague(each) && strengthOf(each) !== null);
  // One check of a value that is not written out may stand for several, but not if that value is only a part.
  const isBroad = ({ relation, expected, subject, isInLoop }: Assertion): boolean =>
    isInLoop ||
    /^(?:unknown|snapshot)$/.test(relation) ||
    expected.some(
      ({ kind }) => kind === "list" || kind === "record" || (kind !== "literal" && subject?.kind !== "member"),
    );
  if (strict.some(isBroad)) return [];
  const values = valuesOf(after.anatomy);
  const gone = lost.filter(({ expected }) => !literalsIn(expected).every((text) => values.has(text)));
  return gone.length > real.length ? gone : [];
}

/** Two searches of one value for different texts. The one stands in for the other only if it is new. */
export const isOtherSearch = (was: Assertion, now: Assertion): boolean =>
  [was, now].every(({ relation, expected }) => relation === "includes" && expected[0]?.kind === "literal") &&
  isSame(was.subject, now.subject);

/** Its text is now expected of something else. */
export function isExpectedElsewhere({ expected }: Assertion, gained: Assertion[]): boolean {
  const [texts, others] = [literalsIn(expected), gained.flatMap((each) => literalsIn(each.expected))];
  return texts.join("").length > 4 && texts.every((text) => others.some((other) => other.includes(text)));
}

/** Several checks became one in a loop, or in a table's test, which still has their values. */
export function isFolded({ subject, expected }: Assertion, { before, after }: Survivor): boolean {
  const repeats = ({ assertions, rows }: Anatomy): number =>
    assertions.filter(({ isInLoop }) => isInLoop).length + (rows?.length ?? 0);
  const alike = before.anatomy.assertions.filter((each) => routeOf(each.subject) === routeOf(subject));
  if (!before.anatomy.rows && (after.anatomy.rows?.length ?? 0) >= alike.length) return true;
  // A counting loop has values that are written nowhere.
  const loopsIn = ({ steps }: Anatomy): number => stepsIn(steps).filter(({ kind }) => kind === "loop").length;
  const isCounted = (each: Assertion): boolean =>
    each.isInLoop &&
    routeOf(each.subject) === routeOf(subject) &&
    literalsIn(each.subject ?? []).length < literalsIn(subject ?? []).length;
  if (
    expected.length === 0 &&
    loopsIn(after.anatomy) > loopsIn(before.anatomy) &&
    after.anatomy.assertions.some(isCounted)
  )
    return true;
  const values = valuesOf(after.anatomy);
  return (
    repeats(after.anatomy) > repeats(before.anatomy) &&
    literalsIn(subject ? [subject, ...expected] : expected).every((text) => values.has(text))
  );
}
