import { jsonIn } from "@/lib/formats/verification/reply";
import type { Finding, Outcome } from "../model";
import { answerOf } from "./outcome";

/** A frame of Node, Python, the JVM, Go, Ruby, PHP, .NET or Rust. */
const FRAMES = [
  /\bat (?:[\w.<>$[\] ]{1,100} \()?(?:file:\/\/|node:|\/)[^\s:()]{1,300}:\d+:\d+/,
  /Traceback \(most recent call last\)|File "[^"\n]{1,300}", line \d+/,
  /\bat [\w.$]{1,200}\(\w+\.(?:java|kt|scala):\d+\)/,
  /\bgoroutine \d+ \[running\]/,
  /\.rb:\d+:in [`']/,
  /Stack trace:\s+#0 |\.php on line \d+/,
  / in \S{1,300}\.cs:line \d+/,
  /thread '[^'\n]{1,100}'[ (\d)]* panicked at/,
];
const DATABASE_ERROR =
  /SQLITE_ERROR|unrecognized token: |near ".{1,40}": syntax error|syntax error at or near|error in your SQL syntax|unterminated quoted string/;

/** Undoes what JSON and an error page do to a trace. */
const plain = (text: string): string =>
  text
    .replaceAll("\\n", "\n")
    .replace(/\\"|&quot;|&#34;/g, '"')
    .replaceAll("&nbsp;", " ");

export const hasTrace = ({ text, stderr }: Outcome): boolean =>
  FRAMES.some((frame) => frame.test(plain(text + stderr)));

export const hasDatabaseError = ({ text, stderr }: Outcome): boolean => DATABASE_ERROR.test(plain(text + stderr));

/** 501 is how some servers refuse a method, and 505 a version. */
const isServerError = ({ kind, code }: Outcome): boolean =>
  kind === "http" && code !== null && code >= 500 && code !== 501 && code !== 505;

export const isBroken = (outcome: Outcome): boolean =>
  outcome.ending !== "answered" ||
  isServerError(outcome) ||
  (outcome.code !== 0 && outcome.kind === "run" && hasTrace(outcome));

/** It begins as JSON does, and does not parse, where the usual reply did. */
const isGarbled = ({ reply, text }: Outcome, usual: Outcome | null): boolean =>
  usual?.reply.json !== undefined &&
  reply.json === undefined &&
  !("failure" in reply && reply.failure) &&
  /^\s*(\[\s*)?\{\s*"|^\s*\[\s*"/.test(text) &&
  !text
    .trim()
    .split("\n")
    .every((line) => jsonIn(line) !== undefined);

/** How a reader that used to work fails now, to follow its name. Null if it does not. */
export function failureOf(outcome: Outcome, usual: Outcome | undefined): string | null {
  if (!usual) return null;
  if (isGarbled(outcome, usual)) return `${answerOf(outcome)} with broken JSON`;
  return isBroken(outcome) ? answerOf(outcome) : null;
}

/** What is wrong whatever was sent. The message follows a subject. `usual` is the good request's outcome. */
export function breakageOf(outcome: Outcome, usual: Outcome | null): Finding | null {
  const answer = answerOf(outcome);
  const leaks = hasTrace(outcome) && !(usual && hasTrace(usual));
  const critical = (confidence: number, message: string): Finding => ({ severity: "CRITICAL", confidence, message });
  if (outcome.ending !== "answered") return critical({ crashed: 100, hung: 90, closed: 85 }[outcome.ending], answer);
  if (isServerError(outcome)) return critical(95, leaks ? `${answer} with a stack trace` : answer);
  if (hasDatabaseError(outcome)) return critical(90, `${answer} with a database's syntax error`);
  if (isGarbled(outcome, usual)) return critical(90, `${answer} with broken JSON`);
  if (!leaks) return null;
  // Express, for one, adds the trace to a proper refusal only outside production.
  const isDebugPage = /html/.test(outcome.headers["content-type"] ?? "") && (outcome.code ?? 0) >= 400;
  if (isDebugPage)
    return { severity: "LOW", confidence: 80, message: `${answer} with a stack trace on its error page` };
  return critical(85, `${answer} with a stack trace`);
}
