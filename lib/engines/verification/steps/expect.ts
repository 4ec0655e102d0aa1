import { oneLine, plural, shorten } from "@/lib/formats/text";
import type { Expectation } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import { isRecord } from "@/lib/formats/yaml";

type Hide = (text: string) => string;

const LONGEST_LINE = 240;

/** Secrets are hidden before the line is cut, since half of one could no longer be found. */
export const briefly = (text: string, hide: Hide): string =>
  shorten(oneLine(hide(text).slice(0, LONGEST_LINE * 20)), LONGEST_LINE);

const show = (value: unknown): string => JSON.stringify(value) ?? "nothing";

/** Each expected item needs one of its own, in any order. An earlier choice is given up if another will do. */
function firstUnmatched(expected: unknown[], actual: unknown[]): number {
  const takenBy = new Map<number, number>();
  const place = (wanted: number, tried: Set<number>): boolean =>
    actual.some((item, index) => {
      if (tried.has(index) || jsonMismatch(expected[wanted], item)) return false;
      tried.add(index);
      const rival = takenBy.get(index);
      return (rival === undefined || place(rival, tried)) && Boolean(takenBy.set(index, wanted));
    });
  return expected.findIndex((_, wanted) => !place(wanted, new Set()));
}

/** Null if `actual` holds at least what is expected. An empty list expects an empty list. */
export function jsonMismatch(expected: unknown, actual: unknown, path = ""): string | null {
  const subject = path || "the JSON";
  if (Array.isArray(expected) && Array.isArray(actual)) {
    if (expected.length === 0 && actual.length > 0) return `${subject} has ${plural(actual.length, "item")}, not none`;
    const missing = firstUnmatched(expected, actual);
    return missing < 0 ? null : `${subject} lacks an item like ${show(expected[missing])}: it is ${show(actual)}`;
  }
  if (!isRecord(expected) || !isRecord(actual))
    return expected === actual ? null : `${subject} should be ${show(expected)}, but is ${show(actual)}`;
  for (const [key, value] of Object.entries(expected)) {
    const field = path ? `${path}.${key}` : key;
    const mismatch = Object.hasOwn(actual, key) ? jsonMismatch(value, actual[key], field) : `${field} is missing`;
    if (mismatch) return mismatch;
  }
  return null;
}

function textMismatch(subject: string, expected: string | undefined, actual: string): string | null {
  if (expected === undefined || actual.replaceAll("\r\n", "\n").includes(expected.replaceAll("\r\n", "\n")))
    return null;
  return `${subject} lacks ${show(expected)}: it is ${actual ? show(actual) : "empty"}`;
}

function contentMismatch(subject: string, expected: unknown, json: unknown, text: string): string | null {
  if (expected === undefined) return null;
  return json === undefined
    ? `${subject} is not JSON: it is ${text ? show(text) : "empty"}`
    : jsonMismatch(expected, json);
}

function statusMismatch({ status: wanted, json, body }: Expectation, { status, body: text }: HttpReply): string | null {
  const said = text.trim() ? ` (${text.trim()})` : "";
  if (wanted?.length)
    return wanted.includes(status ?? 0) ? null : `the status is ${status}, not ${wanted.join(" or ")}${said}`;
  // A step that describes the body may be describing a refusal.
  const firstBad = json === undefined && body === undefined ? 400 : 500;
  return (status ?? 0) < firstBad ? null : `the status is ${status}, which is an error${said}`;
}

const found = (hide: Hide, mismatches: (string | null)[]): string[] =>
  mismatches.flatMap((line) => (line ? briefly(line, hide) : []));

/** A line for each expectation that does not hold. */
export function replyMismatches(expected: Expectation, reply: HttpReply, hide: Hide = String): string[] {
  if (reply.failure) return [reply.failure.message];
  return found(hide, [
    statusMismatch(expected, reply),
    ...Object.entries(expected.headers ?? {}).map(([name, value]) =>
      Object.hasOwn(reply.headers, name.toLowerCase())
        ? textMismatch(`the header ${name}`, value, reply.headers[name.toLowerCase()] ?? "")
        : `the header ${name} is missing`,
    ),
    contentMismatch("the body", expected.json, reply.json, reply.body),
    textMismatch("the body", expected.body, reply.body),
  ]);
}

const ENDINGS: Record<Exclude<CommandReply["ending"], "exited">, string> = {
  killed: "was ended by a signal",
  timed_out: "ran out of time",
  stopped: "was ended by Winnow",
  not_started: "could not be started",
};

export const endingOf = ({ ending, exitCode }: Pick<CommandReply, "ending" | "exitCode">): string =>
  ending === "exited" ? `exited with ${exitCode}` : ENDINGS[ending];

/** A line for each expectation that does not hold. With no exit code given, it is 0. */
export function commandMismatches(expected: Expectation, reply: CommandReply, hide: Hide = String): string[] {
  if (reply.ending !== "exited") return [`the command ${endingOf(reply)}`];
  const { exit = 0 } = expected;
  const said = reply.stderr.trim() ? ` (${reply.stderr.trim()})` : "";
  return found(hide, [
    reply.exitCode === exit ? null : `the exit code is ${reply.exitCode}, not ${exit}${said}`,
    contentMismatch("standard output", expected.json, reply.json, reply.stdout),
    textMismatch("standard output", expected.stdout, reply.stdout),
    textMismatch("standard error", expected.stderr, reply.stderr),
  ]);
}
