import type { Assertion } from "@/lib/formats/test-code/anatomy/model";
import { contains } from "@/lib/formats/test-code/model";
import { align, claimKey } from "./align";
import { secondChances } from "./branches";
import { ofPair } from "./changed";
import { isRetired, isRewritten, isWarningWithdrawn } from "./departed";
import { excused } from "./excused";
import { exemptedErrors } from "./guards";
import { lostOrder, newLeniency } from "./leniency";
import type { Loss, Survivor } from "./loss";
import { looserOptions, scaledTolerances } from "./options";
import { filtered, tidied, tolerated } from "./preparation";
import { recovered } from "./recovered";
import { isNeedless } from "./removed";
import { hasUnseenChecks, isExpectedElsewhere, isFolded, isOtherSearch, unreplaced } from "./replaced";
import { droppedRows } from "./rows";
import { bySigns } from "./signs";
import { stranded } from "./stranded";
import { needed, strengthOf } from "./strength";
import { ofSuccessors } from "./successors";
import { quote } from "./terms";
import { deferred, unawaited } from "./waiting";

/** Guesses, so they count only where no new assertion is about the same value. */
const EXCUSES = [isRewritten, isRetired, isWarningWithdrawn];

/** Every way in which a test accepts more than it did. */
export function lossesOf(survivor: Survivor): Loss[] {
  const { pairs, lost, fresh } = align(survivor.before.anatomy.assertions, survivor.after.anatomy.assertions);
  const gained = [...fresh, ...pairs.filter(([was, now]) => claimKey(was) !== claimKey(now)).map(([, now]) => now)];
  const losses = pairs.map(([was, now]) => ofPair(was, now, gained, survivor));
  const orphans: Assertion[] = [];
  for (const was of lost.filter((each) => !isNeedless(each, survivor) && !isFolded(each, survivor))) {
    const loss = ofSuccessors(
      was,
      gained.filter((now) => fresh.includes(now) || !isOtherSearch(was, now)),
    );
    if (loss !== undefined) losses.push(loss);
    else if (!isExpectedElsewhere(was, gained) && !EXCUSES.some((excuse) => excuse(was, survivor))) orphans.push(was);
  }
  const removed = orphans.length > 0 && !hasUnseenChecks(survivor) ? unreplaced(orphans, fresh, survivor) : [];
  const changed = losses.filter((loss) => loss !== null);
  const isNew = ({ now }: Loss): boolean => !changed.some((loss) => now && loss.now && contains(loss.now, now));
  const found = [
    ...changed,
    ...[looserOptions, scaledTolerances, lostOrder, tidied, tolerated, recovered, excused, filtered, exemptedErrors]
      .flatMap((find) => find(survivor))
      .filter(isNew),
    ...removed.map((was) => ({ words: `no longer checks ${demandOf(was)}`, was, now: null })),
    ...secondChances(fresh, survivor),
    ...unawaited(survivor),
    ...deferred(survivor),
    ...stranded(survivor).filter(isNew),
    ...droppedRows(survivor),
    ...(fresh.length === 0 ? newLeniency(survivor) : []),
  ];
  if (found.length > 0) return found;
  const altered = pairs.filter(([was, now]) => claimKey(was) !== claimKey(now) || was.matcher !== now.matcher);
  const news = [...fresh, ...altered.map(([, now]) => now)].filter((now) => !now.isSwallowed);
  return [
    ...lost.filter((was) => !isNeedless(was, survivor)).flatMap((was) => bySigns(was, news, survivor)),
    ...altered.flatMap(([was, now]) => bySigns(was, [now, ...fresh], survivor)),
  ];
}

function demandOf(was: Assertion): string {
  const subject = was.subject ? quote(was.subject) : "the code";
  if (was.relation === "fails") return `that ${subject} ${was.isNegated ? "succeeds" : "fails"}`;
  if (was.relation.startsWith("call"))
    return was.isNegated ? `that ${subject} is not called` : `the calls to ${subject}`;
  if (!was.subject) return "that this place is never reached";
  return strengthOf(was) === null ? `${subject} with ${was.matcher}` : `that ${subject} is ${needed(was)}`;
}
