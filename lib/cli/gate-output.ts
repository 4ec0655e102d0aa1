import type { GateVerdict } from "@/lib/engines/health/gate";
import { fullName, type TestResult } from "@/lib/formats/reports/report";
import { plural, shorten } from "@/lib/formats/text";
import { dayOf, distanceTo } from "@/lib/formats/time";
import type { SourcedList } from "./quarantine-source";

const MOST_LISTED = 50;

export function sourceLines({ source, fetchedAt, trouble }: SourcedList): string[] {
  if (source === "server") return trouble ? [trouble] : [];
  const instead = fetchedAt
    ? `Using the cached quarantine list, fetched ${distanceTo(fetchedAt)} (${fetchedAt.toISOString()}).`
    : "There is no cached quarantine list, so no test counts as quarantined.";
  return [`Winnow could not be reached. ${instead}`, `The cause: ${trouble}`];
}

const firstLine = (message: string): string => shorten(message.trim().split("\n", 1)[0] ?? "", 200);
const nameOf = (result: TestResult): string => [result.file, fullName(result)].filter(Boolean).join(" › ");

function listed<Item>(label: string, items: Item[], describe: (item: Item) => string): string[] {
  const more = items.length > MOST_LISTED ? [`and ${(items.length - MOST_LISTED).toLocaleString("en")} more`] : [];
  return [...items.slice(0, MOST_LISTED).map(describe), ...more].map((line) => `${label}: ${line}`);
}

export function verdictLines({ passes, ran, failures, quarantined, retried, suiteErrors }: GateVerdict): string[] {
  const counts = [
    ran === 0 ? "no test ran" : `${plural(ran, "test")} ran`,
    suiteErrors.length > 0 && `${plural(suiteErrors.length, "error")} outside any test`,
    failures.length > 0 && `${plural(failures.length, "failure")} not in quarantine`,
    quarantined.length > 0 && `${plural(quarantined.length, "failure")} in quarantine`,
    retried.length > 0 && `${retried.length.toLocaleString("en")} passed on a retry`,
  ];
  return [
    ...listed("passed on a retry", retried, nameOf),
    ...listed("quarantined", quarantined, ({ result, quarantine: { owner, fix_by: fixBy } }) => {
      const date = `${dayOf(Date.now()) > fixBy ? "overdue since" : "fix by"} ${fixBy}`;
      return `${nameOf(result)} (${owner ?? "no owner"}, ${date})`;
    }),
    ...listed(
      "failed",
      failures,
      (result) => nameOf(result) + (result.message ? `: ${firstLine(result.message)}` : ""),
    ),
    ...listed("error", suiteErrors, firstLine),
    `The gate ${passes ? "passes" : "fails"}: ${counts.filter(Boolean).join(", ")}.`,
  ];
}

export function toDocument(verdict: GateVerdict, { source, fetchedAt, trouble }: SourcedList): object {
  const shown = ({ file, suite, title, variant, message }: TestResult): object => ({
    file,
    suite,
    title,
    variant,
    message,
  });
  return {
    passed: verdict.passes,
    ran: verdict.ran,
    failures: verdict.failures.map(shown),
    quarantined: verdict.quarantined.map(({ result, quarantine: { url, reason, owner, fix_by } }) => ({
      ...shown(result),
      url,
      reason,
      owner,
      fix_by,
    })),
    retried: verdict.retried.map(shown),
    suite_errors: verdict.suiteErrors,
    list: { source, fetched_at: fetchedAt, trouble },
  };
}
