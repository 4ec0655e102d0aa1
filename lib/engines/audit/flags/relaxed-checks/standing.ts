import { type SimpleCommand, VARIABLE_MARK } from "@/lib/formats/shell";
import { memoize } from "../../../collections";
import type { Standing } from "./model";

/** Fails, or keeps the failure for later. */
const STILL_FAILS = /^(?:false|exit(?! 0$).*|return [^0].*|\w+=.*|die\b.*|fail\b.*)$/;
const SWALLOWS_STATUS = /^(?:tee|cat|tail|head|sed)\b/;

const lineOf = ({ words }: SimpleCommand): string => words.join(" ").replace(/^\{ /, "");

/** What every command of a script asks about the whole of it. */
const surveyOf = memoize((commands: SimpleCommand[]) => {
  const lines = commands.map(lineOf);
  return {
    lines,
    lastReadsStatus: lines.findLastIndex((line) => line.includes(`${VARIABLE_MARK}{?}`) || line.includes("PIPESTATUS")),
    lastWorks: lines.findLastIndex((line) => !/^(?:fi|done|\}|)$/.test(line)),
  };
});

/** What follows a `||`: one command, or a group in brackets. */
function fallbackIn(rest: SimpleCommand[]): string[] {
  const [first] = rest;
  const end = rest.findIndex(({ words, followedBy }) => {
    if (first?.words[0] === "{") return words[0] === "}";
    return followedBy === (first?.followedBy === "(" ? ")" : "");
  });
  return rest.slice(0, end === -1 ? undefined : end + 1).map(lineOf);
}

/** Whether the failure of one of a script's commands fails the script. */
export function standingAt(commands: SimpleCommand[], at: number, stopsEarly: boolean): Standing {
  const { lines, lastReadsStatus, lastWorks } = surveyOf(commands);
  const earlier = lines.slice(0, at);
  const isConditional = (command: SimpleCommand): boolean =>
    command.followedBy !== "" || /^(?:if|case|\{)$/.test(command.words[0] ?? "");
  const exit = earlier.indexOf("exit 0");
  if (exit !== -1 && !commands.slice(0, exit).some(isConditional)) return "off";

  let end = at;
  while (/^(?:&&|\)|\|)$/.test(commands[end]?.followedBy ?? "")) end++;
  if (commands[end]?.followedBy === "||") {
    const fallback = fallbackIn(commands.slice(end + 1));
    const isRetried = fallback.at(-1)?.startsWith(lines[at] ?? "");
    return isRetried || fallback.some((line) => STILL_FAILS.test(line)) ? "binding" : "forgiven";
  }

  if (lastReadsStatus > end) return "binding";
  // CI's shells may have pipefail on without saying so.
  const isPiped = commands[at]?.followedBy === "|" && SWALLOWS_STATUS.test(lines[at + 1] ?? "");
  if (isPiped && !stopsEarly && !earlier.some((line) => line.includes("pipefail"))) return "forgiven";
  const mode = earlier.findLast((line) => /^set [-+](?:[a-z]*e|o errexit)/.test(line));
  const stops = mode ? mode.startsWith("set -") : stopsEarly;
  return stops || lastWorks <= end ? "binding" : "forgiven";
}
