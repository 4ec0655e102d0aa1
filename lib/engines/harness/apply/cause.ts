import { folderOf } from "@/lib/formats/file-paths";
import { oneLine, plural } from "@/lib/formats/text";
import type { Failure, Outcome } from "./outcome";
import type { Culprit, Fault } from "./run";

/** An item that is in the change. */
export interface Suspect extends Culprit {
  files: string[];
  /** Of the tests that it writes, where they check something that nothing checked before. */
  newChecks: string[];
}

export interface Comparison {
  result: Outcome;
  /** Null where nothing is known of the base. */
  base: Outcome | null;
  suspects: Suspect[];
  /** Whether the change can break files that it does not edit. */
  isWide: boolean;
  hasRetried: boolean;
}

const SHOWN = 10;

/** A stack frame, a code frame or a runner's rule, which make no sense on one line. The log has them. */
const TRACE = /\n[ \t]*(?:at \S|❯ |>? ?\d+ ?\||⎯|- Expected\b)/;

const detailsOf = (failures: Failure[]): string[] =>
  failures
    .slice(0, SHOWN)
    .map(({ name, message }) => [name, oneLine(message.split(TRACE, 1)[0] ?? "")].filter(Boolean).join(": "));

const overlap = (one: string[], other: string[]): boolean => one.some((path) => other.includes(path));

function countOf(failures: Failure[]): string {
  const named = failures.filter(({ name }) => name).length;
  return named > 0 ? `${plural(named, "test")} failed` : "The suite failed";
}

/** The items whose files broke. Failing that, those beside them, and then all. */
function culpritsOf(failures: Failure[], suspects: Suspect[]): Suspect[] {
  const broken = failures.flatMap(({ files }) => files);
  const inside = suspects.filter(({ files }) => overlap(files, broken));
  const named = inside.filter(
    ({ title, author }) => author !== "winnow" && failures.some(({ name }) => name.includes(title)),
  );
  const beside = suspects.filter(({ files }) => overlap(files.map(folderOf), broken.map(folderOf)));
  return [named, inside, beside].find((some) => some.length > 0) ?? suspects;
}

/** Why a result did not pass, from how the base fared under the same command. */
export function faultOf({ result, base, suspects, isWide, hasRetried }: Comparison): Fault {
  const { failures } = result;
  const fault = (cause: Fault["cause"], summary: string, shown = failures, culprits: Suspect[] = []): Fault => ({
    cause,
    summary,
    details: detailsOf(shown),
    culprits: culprits.map(({ files: _, newChecks: __, ...culprit }) => culprit),
    isRetryPlausible: false,
  });
  const regression = (summary: string): Fault =>
    fault("test refactor regression", summary, failures, culpritsOf(failures, suspects));
  const isBaseSound = base?.verdict === "passed" && suspects.length > 0;

  if (result.verdict === "interrupted") {
    if (base?.verdict === "interrupted" && suspects.length > 0)
      return fault("pre-existing failure", "The suite does not finish, with or without the change.");
    if (hasRetried && isBaseSound) return regression("The suite finishes only without the change.");
    return { ...fault("unknown", "The suite was stopped before it finished."), isRetryPlausible: true };
  }
  if (result.verdict === "no_tests") {
    if (isBaseSound && result.executed === 0)
      return regression("No test ran with the change, though some did without.");
    const why = result.executed === 0 ? "executed no test" : "did not say that it executed a test";
    return fault("unknown", `The command ${why}, which is no pass.`);
  }

  const before = base?.failures ?? [];
  const fresh = failures.filter(({ name }) => !before.some((old) => old.name === name));
  const isExposedBy = ({ newChecks }: Suspect, { name, isAssertion }: Failure): boolean =>
    isAssertion && newChecks.some((title) => name.includes(title));
  const exposing = suspects.filter((suspect) => fresh.some((failure) => isExposedBy(suspect, failure)));
  if (exposing.length > 0) {
    const shown = fresh.filter((failure) => exposing.some((suspect) => isExposedBy(suspect, failure)));
    return fault(
      "production bug exposed",
      `${plural(shown.length, "new check")} failed against the code.`,
      shown,
      exposing,
    );
  }
  const assertions = failures.filter(({ isAssertion }) => isAssertion);
  if (suspects.length === 0 && assertions.length > 0)
    return fault(
      "production bug exposed",
      `${countOf(assertions)} against the code, with no test changed.`,
      assertions,
    );

  // A test that failed before may now go by another name, in the same file.
  const isOld =
    fresh.length < failures.length || fresh.some(({ files }) => before.some((old) => overlap(old.files, files)));
  if (base?.verdict === "failed" && isOld)
    return fault("pre-existing failure", `${countOf(failures)}, and the base fails too.`);

  const edited = suspects.flatMap(({ files }) => files);
  const isInEdited = failures.some(({ name, files }) => overlap(files, edited) || (!name && files.length === 0));
  if (suspects.length > 0 && (base ? isInEdited || isWide || hasRetried : isInEdited))
    return regression(`${countOf(failures)} with the change${isBaseSound ? ", and not without it" : ""}.`);
  if (!base) return fault("unknown", `${countOf(failures)}, and nothing says how the base fares.`);
  return { ...fault("unknown", `${countOf(failures)} outside the edited files.`), isRetryPlausible: true };
}
