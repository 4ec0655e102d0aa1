import { plural } from "@/lib/formats/text";
import { remedyFor, tellingLine } from "../../checks/failure";

const STRYKERS_LINES = [
  // Stryker goes on to blame its plugin when the runner itself is not installed.
  /PluginLoader .*\n\s*(Cannot find (?:package|module) '[^']+')/,
  /^Stryker stopped: (.+)/m,
];
const NO_SET_UP = "No set-up command installs the project's packages. Add one, such as npm ci, in Settings → Commands.";

/** Why a command of a mutation run failed, and what to do where that is known. */
export function causeOfFailure(
  { ending, log }: { ending: string; log: string },
  { timeLimitMinutes, setUp }: { timeLimitMinutes: number; setUp: string },
): string {
  if (ending === "timed_out")
    return `it passed the limit of ${plural(timeLimitMinutes, "minute")}. Choose fewer targets, or ask an admin to raise the limit in Settings → Commands.`;
  const haveTestsFailed = log.includes("failed tests in the initial test run");
  const cause = haveTestsFailed
    ? "some of the tests fail before any mutant is made. Its log names them."
    : tellingLine(log, STRYKERS_LINES);
  // A test's own refused connection says nothing of a registry.
  const remedy = (haveTestsFailed ? null : remedyFor(log)) ?? (setUp.trim() ? null : NO_SET_UP);
  return remedy ? `${cause}\n${remedy}` : cause;
}
