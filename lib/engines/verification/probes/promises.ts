import type { Limit, Promises } from "@/lib/formats/verification/model";
import { isRead, methodOf, nounOf } from "./actions";
import { inputsOf } from "./inputs";
import { splitPath } from "./inputs/calls";
import type { Driven } from "./model";
import { allowsRepeats, keyHeaderIn } from "./repeats";

const DURABLE =
  /\b(persist\w*|durabl\w+|(on|to) disk|restart\w*|(stored|saved|kept) (in|to) .{0,30}(file|database|\.json))/i;
const FORGETS = /\b(not|never|nothing|no|memory|lost|forg[eo]t\w*|reset|cleared|gone|empty)\b|n['’]t\b/i;
const LOSES_NOTHING = /\b(not|never|nothing|no)\b.{0,30}\b(lost|loses?)\b|\b(surviv|outliv)\w+(?<!not \w+)/i;
const BODY_LIMIT = /^(?=.*\b(body|bodies|payloads?|requests?)\b).*(?<![\d.,])(\d{1,3} ?ki?b|1 ?mi?b|\d{1,6} bytes)\b/i;
const GUARDED = /\b(all|every|each|any|only|read\w*|list\w*|view\w*)\b/i;
const CREDENTIALS = /\b(tokens?|credentials?|authenticat\w+|authori[sz]\w+|api key|signed[- ]in|logged[- ]in)\b/i;
const LIMITS: [Limit, RegExp][] = [
  ["required", /\b(required|mandatory|non-?empty|not (be )?(empty|blank))\b/i],
  [
    "positive",
    /\b(positive|(greater|more) than (0|zero)\b|at least (one|[1-9])|(between|from) [1-9]\d* (and|to)|[1-9]\d*(-|–|\.\.| to )\d)/i,
  ],
  ["signed", /\b(may|can) be negative|\bnegative \w+ (is|are|means?) (?!refused|rejected|invalid|not|an error|a 4)/i],
  ["not-negative", /\b(non-?negative|(not|never|cannot) (be )?negative|at least (0|zero)|(between|from) 0 (and|to))/i],
  [
    "bounded",
    /(\b(at most|up to|max(imum)?( of)?|no (more|longer) than|(between|from) \d+ (and|to)) |\d(-|–|\.\.| to ))\d{1,4}\b(?!,\d| ?[km]i?b)/i,
  ],
  ["text", /\b(string|is text|be text)\b/i],
  ["number", /\b(integer|whole number|numeric|a number)\b/i],
];

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

/** A sentence that names routes, or else some of the writes, is about those alone. Any other is about all. */
function isAbout(sentence: string, action: Driven, all: Driven[]): boolean {
  const words = wordsIn(sentence).map((word) => word.replace(/s$/, ""));
  const nouns = all
    .filter((each) => !isRead(each))
    .map(nounOf)
    .filter((noun) => words.includes(noun));
  const fitsNouns = nouns.length === 0 || words.includes(nounOf(action));
  if (action.kind === "run") return fitsNouns;
  const named = [...sentence.matchAll(/\b(GET|POST|PUT|PATCH|DELETE)\b(?:\s+`?(\/[^\s`,;?]*[^\s`,;?.]))?/g)];
  const segments = splitPath(action.call.path).route.split("/");
  const matches = (path: string): boolean =>
    path
      .split("/")
      .slice(1)
      .reverse()
      .every((segment, at) => /^[:{<$]/.test(segment) || segment === segments.at(-1 - at));
  return named.length === 0
    ? fitsNouns
    : named.some(([, method, path = ""]) => method === methodOf(action) && (path ? matches(path) : fitsNouns));
}

/** What the Spec's prose says of one step. `all` is every step of the request. */
export function promisesOf(requirements: string, action: Driven, all: Driven[]): Promises {
  const sentences = requirements
    .split(/(?<=[.!?;])\s+|\n\s*(?:\n|[-*] |\d+\. )/)
    .map((each) => each.replace(/\s+/g, " "));
  const about = sentences.filter((sentence) => isAbout(sentence, action, all));
  const names = inputsOf(action).map(({ name }) => name);
  const clauses = about.flatMap((sentence) => sentence.split(/, | and (?!\d)/));
  const limitsOf = (name: string): Limit[] => {
    const own = clauses.filter((clause) => wordsIn(clause).includes(name.toLowerCase()) && !/optional/i.test(clause));
    return LIMITS.filter(([, pattern]) => own.some((clause) => pattern.test(clause))).map(([limit]) => limit);
  };
  return {
    isNotIdempotent: allowsRepeats(about),
    keyHeader: keyHeaderIn(about),
    limitsBody: about.some((each) => BODY_LIMIT.test(each)),
    mayForget: sentences.some(
      (each) =>
        (/\bin.memory\b/i.test(each) || (DURABLE.test(each) && FORGETS.test(each))) && !LOSES_NOTHING.test(each),
    ),
    isDurable: sentences.some((each) => DURABLE.test(each) && (LOSES_NOTHING.test(each) || !FORGETS.test(each))),
    guardsReads: about.some((each) => GUARDED.test(each) && CREDENTIALS.test(each) && !/public|open|writ/i.test(each)),
    limits: Object.fromEntries(names.map((name) => [name, limitsOf(name)])),
  };
}
