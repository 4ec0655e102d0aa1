import { ownerDueAt } from "@/lib/engines/health/quarantine";
import { fullName } from "@/lib/formats/reports/report";
import { plural, shorten } from "@/lib/formats/text";
import type { FlakyDuties } from "@/lib/services/quarantine/duties";
import { resultTestPath } from "../health/test-name";
import type { Duty } from "../overview/to-do";
import { Status } from "../ui/status";
import { Time } from "../ui/time";

const MOST_SHOWN = 5;

export function flakyDuties(base: string, { quarantines, newSuspects }: FlakyDuties): Duty[] {
  const duties = quarantines.slice(0, MOST_SHOWN).map(
    ({ test, state, need, startedAt }): Duty => ({
      title: shorten(fullName(test), 150),
      detail:
        state === "owner_due" || state === "owner_overdue" ? (
          <>
            Its quarantine {state === "owner_due" ? "needs" : "needed"} an owner <Time of={ownerDueAt(startedAt)} />.
          </>
        ) : (
          need
        ),
      badge: <Status of={state} />,
      href: resultTestPath(base, test.id),
      action: "See quarantine",
    }),
  );
  if (quarantines.length > MOST_SHOWN) {
    duties.push({
      title: plural(quarantines.length - MOST_SHOWN, "more quarantine"),
      detail: "Each lacks an owner, is past its date, or may return.",
      badge: <Status of="quarantined" />,
      href: `${base}/flaky/quarantine`,
      action: "See quarantines",
    });
  }
  const [worst] = newSuspects;
  if (worst) {
    duties.push({
      title: plural(newSuspects.length, "new flaky suspect"),
      detail: `${newSuspects.length > 1 ? "The worst is " : ""}${shorten(fullName(worst), 150)}`,
      badge: <Status of="flaky_suspect" />,
      href: `${base}/flaky?state=new`,
      action: "See suspects",
    });
  }
  return duties;
}
