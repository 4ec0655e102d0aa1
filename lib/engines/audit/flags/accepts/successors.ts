import { lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import { outcomeOf } from "@/lib/formats/test-code/anatomy/libraries/claims";
import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { alternativesIn } from "./compare";
import { isBroader, isErrorSnapshot, looserThanSnapshot, searchedMessage } from "./errors";
import type { Loss } from "./loss";
import { isLooserText } from "./patterns";
import { isUnwrapped } from "./restated";
import { accepted, isTautology, isVague } from "./strength";
import { isFragmentOf, narrowed, ownersOf } from "./subjects";
import { isSame, literalsIn, mentions, quote, readsError } from "./terms";
import { unproven } from "./unproven";

export const lossOf = (what: string | null, was: Assertion, now: Assertion): Loss | null =>
  what === null ? null : { words: `now accepts ${what}`, was, now: now.site };

export const CANNOT_FAIL = "any result, as this check cannot fail";

type Words = string | null;

function ofAlternatives(was: Assertion, either: Assertion): Words {
  if (isTautology(either)) return CANNOT_FAIL;
  const hasMore = alternativesIn(was.subject).length < alternativesIn(either.subject).length;
  return hasMore ? `any one of ${quote(either.subject, 100)}` : null;
}

/** Where an equality on a value's type gave way to a check that it is an instance. Go has no subtypes. */
function ofTypes(was: Assertion, typed: Assertion): Words {
  if (isBroader(was.expected, typed.expected)) return accepted(typed);
  const isExact = typed.isNegated || /Exactly|IsType/.test(typed.matcher);
  const isAlike = was.relation === "equals" && !was.isNegated && isSame(was.expected[0], typed.expected[0]);
  return isAlike && !isExact ? `subtypes of ${quote(typed.expected[0])}` : null;
}

/** Where a check of one part gave way to `wholes`, which are about the value that it is part of. */
function ofWholes(was: Assertion, whole: Assertion, wholes: Assertion[]): Words {
  const part = lastNameOf(was.subject);

  if (part === "length" && whole.relation === "truthy" && (whole.isNegated || isVague(was))) return null;
  if (/^(?:start|end)$/.test(part) && whole.relation === "includes" && !was.isNegated)
    return `${accepted(whole)}, and not only at its ${part}`;
  if (/^(?:mock_calls|call_args_list)$/.test(part) && /^assert_(?:has_calls|any_call)$/.test(whole.matcher))
    return was.relation === "equals" ? "other calls besides these" : null;
  const leavesItOut = ({ relation, expected }: Assertion): boolean =>
    relation === "includes" && expected[0]?.kind === "record" && !literalsIn(expected).includes(part);
  if (was.subject?.kind === "member" && part !== "length" && wholes.every(leavesItOut)) return `any ${part}`;
  if (isFragmentOf(was, wholes)) return `${accepted(whole)}, where it needed ${accepted(was)}`;
  const saidMore = !isVague(was) || (whole.relation === "present" && !whole.isNegated);
  const sayLittle = wholes.every(({ relation }) => /^(?:present|truthy|type)$/.test(relation));
  return saidMore && sayLittle ? `${accepted(whole)}, and no longer checks ${quote(was.subject)}` : null;
}

function ofKnownKinds(was: Assertion, fresh: Assertion[], wholes: Assertion[]): Loss | null | undefined {
  const parts = fresh.filter(({ subject }) => mentions(subject, was.subject));
  const either = parts.find(({ relation, subject }) => relation === "truthy" && alternativesIn(subject).length > 1);
  if (either) return lossOf(ofAlternatives(was, either), was, either);
  if (parts[0]) return lossOf(narrowed(was, parts), was, parts[0]);

  const failure = fresh.find(
    (each) => each.relation === "fails" && !each.isNegated && readsError(was.subject, each.subject),
  );
  if (failure) {
    const isAnyError =
      failure.expected.length === 0 && !isVague(was) && !fresh.some(({ subject }) => readsError(subject));
    if (isAnyError) return lossOf(`any error, where it needed ${accepted(was)}`, was, failure);
    const [message] = was.expected;
    const piece =
      message && failure.expected.find((each) => isLooserText(message, each, [false, true]) && !isSame(each, message));
    const isShorter = piece && was.relation === "equals" && quote(piece, 999).length < quote(message, 999).length - 2;
    return isShorter ? lossOf(`any error with ${quote(piece)}, where it needed ${quote(message)}`, was, failure) : null;
  }

  return wholes[0] && lossOf(ofWholes(was, wholes[0], wholes), was, wholes[0]);
}

/** The loss where new assertions stand in for an old one on another subject. Undefined if none is about its value. */
export function ofSuccessors(was: Assertion, fresh: Assertion[]): Loss | null | undefined {
  if (fresh.some((now) => isUnwrapped(was, now))) return null;
  const isOfType = /^(?:TypeOf|type|getClass|constructor)$/.test(lastNameOf(was.subject));
  const typed = isOfType && fresh.find(({ relation }) => relation === "type");
  if (typed) return lossOf(ofTypes(was, typed), was, typed);
  const thrown =
    isErrorSnapshot(was) &&
    fresh.find(({ relation, subject }) => relation === "fails" && mentions(outcomeOf(was.subject), subject));
  if (thrown) return lossOf(looserThanSnapshot(was, thrown), was, thrown);
  const search = searchedMessage(was, fresh);
  if (search) return lossOf(`${accepted(search)}, where it needed the whole message`, was, search);
  const owners = ownersOf(was.subject);
  const wholes = fresh.filter(({ subject }) => owners.some((owner) => isSame(owner, subject)));
  const known = ofKnownKinds(was, fresh, wholes);
  const doubt = known ? null : unproven(was, fresh, wholes);
  return doubt ? lossOf(doubt[0], was, doubt[1]) : known;
}
