import { oneLine, shorten } from "@/lib/formats/text";
import type { Cause } from "./causes";
import type { Finding } from "./phases";

export interface Suggestion {
  cause: Cause;
  reason: string;
}

/** The more telling come first: nearly any failure can end in a timeout. */
const SIGNS: [Cause, RegExp][] = [
  [
    "concurrency",
    /data race|race condition|deadlock|concurrent ?(?:map|modification)|EADDRINUSE|address already in use|database is locked|lock wait timeout|could not serialize access|\bEBUSY/i,
  ],
  [
    "fragile-locator",
    /strict mode violation|stale ?element|no ?such ?element(?!Exception)|unable to (?:locate|find) (?:an )?element|element is not attached|intercepts pointer events|click intercepted|found multiple elements|waiting for (?:locator|selector|getBy\w+)/i,
  ],
  [
    "external",
    /\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|TIMEDOUT)\b|socket hang up|connection (?:refused|reset|timed out)|(?:Connect|UnknownHost|SocketTimeout)Exception|ConnectionError|no such host|dial tcp|fetch failed|net::ERR_|bad gateway|service unavailable|gateway time-?out|too many requests|rate limit|(?:status|HTTP|answered|responded)\D{0,10}(?:429|50[234])\b/i,
  ],
  [
    "orphan-code",
    /cannot find module|no module named|cannot import name|does not provide an export|NoSuchMethodError|ClassNotFoundException|NoClassDefFoundError|fixture '[^']{1,100}' not found/i,
  ],
  ["order-dep", /already (?:exists|been (?:registered|defined|declared))|duplicate key|unique constraint/i],
  [
    "async-wait",
    /timed? ?out|deadline exceeded|did not (?:finish|complete|settle) (?:in|within|before)|waitFor|not (?:yet )?ready|still pending/i,
  ],
  [
    "non-determinism",
    /random|\bseed\b|falsifying example|counterexample|time ?zone|daylight saving|(?:different|wrong|same) order|expected.{0,40}\d{4}-\d\d-\d\d[T ]\d\d:\d\d/i,
  ],
];

const STACK_FRAME = /^\s*(?:at |File ")/;

/** Stack frames are left out: their names, such as `listOnTimeout`, say nothing of the failure. */
function signIn(message: string): { cause: Cause; words: string } | null {
  const lines = message.slice(0, 4000).split("\n");
  const text = lines.filter((line) => !STACK_FRAME.test(line)).join("\n");
  for (const [cause, pattern] of SIGNS) {
    const words = pattern.exec(text)?.[0];
    if (words) return { cause, words: shorten(oneLine(words), 60) };
  }
  return null;
}

function fromMessages(messages: string[]): Suggestion | null {
  const signs = messages.flatMap((message) => signIn(message) ?? []);
  const [most] = SIGNS.map(([cause]) => signs.filter((sign) => sign.cause === cause)).sort(
    (a, b) => b.length - a.length,
  );
  if (!most?.[0]) return null;
  const which =
    messages.length === 1 ? "Its failure message" : `${most.length} of its ${messages.length} failure messages`;
  return { cause: most[0].cause, reason: `${which} ${most.length === 1 ? "says" : "say"} “${most[0].words}”.` };
}

/** An experiment outranks a message, unless it could be chance or the message names an outside service. */
export function suggestCause(messages: string[], finding: Finding | null): Suggestion | null {
  const said = fromMessages(messages);
  const isRuledOut = said?.cause === "order-dep" && finding?.kind === "by_itself";
  const isSlowUnderLoad = said?.cause === "async-wait" && finding?.kind === "in_parallel";
  if (said && finding && (said.cause === finding.cause || isSlowUnderLoad))
    return { cause: said.cause, reason: `${finding.text} ${said.reason}` };
  const outranks = !said || (!finding?.mayBeChance && said.cause !== "external");
  if (finding?.cause && outranks) return { cause: finding.cause, reason: finding.text };
  if (said && !isRuledOut) return said;
  if (finding?.kind !== "by_itself") return null;
  return { cause: "non-determinism", reason: `${finding.text} Its messages point to nothing more exact.` };
}
