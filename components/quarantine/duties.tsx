import { fullName } from "@/lib/formats/reports/report";
import { plural, shorten } from "@/lib/formats/text";
import type { FlakyDuties } from "@/lib/services/quarantine/duties";
import { resultTestPath } from "../health/test-name";
import type { Duty } from "../overview/to-do";
import { Status } from "../ui/status";

const MOST_SHOWN = 5;

export function flakyDuties(base: string, { quarantines, newSuspects }: FlakyDuties): Duty[] {
  const duties = quarantines.slice(0, MOST_SHOWN).map(
    ({ test, state, need }): Duty => ({
      title: shorten(fullName(test), 150),
      detail: need,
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
