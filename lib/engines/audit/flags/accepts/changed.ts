import { isOperation } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { isConstant } from "@/lib/formats/test-code/anatomy/walk";
import { claimKey } from "./align";
import { looser } from "./compare";
import { isRetired } from "./departed";
import type { Loss, Survivor } from "./loss";
import { looserQuery } from "./queries";
import { unreached } from "./reach";
import { isTautology, isVague, neverFailed } from "./strength";
import { narrowed, ownersOf } from "./subjects";
import { CANNOT_FAIL, lossOf, ofSuccessors } from "./successors";
import { isSame, literalsIn, mentions, readsError, routeOf } from "./terms";
import { blurredOnTheWay, scattered } from "./unproven";

function isFromResult(was: Assertion, now: Assertion, { around }: Survivor): boolean {
  const [[value], [next]] = [was.expected, now.expected];
  if (now.relation !== "equals" || now.isNegated || !value || !isConstant(value) || !isSame(was.subject, now.subject))
    return false;
  if (now.subject?.kind !== "name" && mentions(next, now.subject)) return true;
  const [owner] = ownersOf(now.subject);
  return (
    !around.hasNewCode &&
    isOperation(next, "+", "-", "*", "/") &&
    now.subject?.kind === "member" &&
    owner?.kind === "call" &&
    mentions(next, owner)
  );
}

/** Another new assertion asks for what this one stopped asking. */
function isMadeUpFor(was: Assertion, now: Assertion, gained: Assertion[]): boolean {
  const others = gained.filter((each) => each !== now && !isTautology(each));
  if (was.relation === "fails")
    return others.some((each) =>
      each.relation === "fails"
        ? each.expected.length > 0 && !looser(was, each, []) && isSame(each.subject, now.subject)
        : readsError(each.subject) && !isVague(each),
    );
  if (/^(?:includes|matches)$/.test(was.relation) && was.expected[0]?.kind === "literal") {
    const alike = others.filter((each) => isSame(each.subject, now.subject) && !isVague(each));
    return alike.length > 0 && !scattered(was, [now, ...alike]);
  }
  const kept = new Set([now, ...others].flatMap(({ expected }) => literalsIn(expected)));
  const parts = others.filter((each) => mentions(each.subject, now.subject) && !isVague(each));
  const isAsStrict = (each: Assertion): boolean =>
    isSame(each.subject, now.subject) && each.relation === was.relation && !looser(was, each, gained);
  if (was.relation !== "includes" && parts.some(isAsStrict)) return true;
  const inner = parts.filter((each) => !isSame(each.subject, now.subject));
  return (
    inner.length > 0 &&
    (now.relation === "includes" ? literalsIn(was.expected).every((text) => kept.has(text)) : !narrowed(was, inner))
  );
}

/** The loss where one assertion became another. `gained` holds all that the test newly claims. */
export function ofPair(was: Assertion, now: Assertion, gained: Assertion[], survivor: Survivor): Loss | null {
  if (neverFailed(was)) return null;
  if (isTautology(now) && was.via.join() === now.via.join() && !isSame(was.subject, was.expected[0]))
    return lossOf(CANNOT_FAIL, was, now);
  if (isFromResult(was, now, survivor)) return lossOf("a value that is worked out from the result itself", was, now);
  const about = survivor.after.anatomy.assertions.filter(
    (each) => isSame(each.subject, now.subject) && each.relation === now.relation,
  );
  const loss = lossOf(looser(was, now, about), was, now);
  if (!loss && isSame(was.subject, now.subject)) return unreached(was, now, survivor);
  const onTheWay =
    !loss && isSame(was.expected[0], now.expected[0]) && (blurredOnTheWay(was, now) ?? looserQuery(was, now));
  if (onTheWay) return lossOf(onTheWay, was, now);
  if (!loss)
    return routeOf(was.subject) === routeOf(now.subject) || isSame(was.expected[0], now.expected[0])
      ? null
      : (ofSuccessors(was, gained) ?? null);
  // A field can leave with its feature. A text that the code now words differently could have been expected as strictly.
  const isFieldRetired = was.relation === "includes" && was.expected[0]?.kind !== "literal" && isRetired(was, survivor);
  return isFieldRetired || isMadeUpFor(was, now, gained) || survivor.around.gained.has(claimKey(was)) ? null : loss;
}
