import type { Limit, Promises } from "@/lib/formats/verification/model";
import { isRead, methodOf, nameOf, subcommandOf } from "./actions";
import { inputsOf } from "./inputs";
import { splitPath } from "./inputs/calls";
import type { Driven } from "./model";

const DENIES_IDEMPOTENCE =
  /(\b(not|never)|n['’]t)\W+((be|to|an|have|need|meant|intended|expected|required|supposed|designed)\W+){0,4}idempotent|\bnon-?idempotent|\bno idempotency|idempoten\w+\W+(is not|no\b|false)/i;
const DESCRIBES_DUPLICATES =
  /\b(each|every|twice|again|repeat\w*)\b[^,;]{0,40}(?<!not |never )\b(creates|makes|adds|appends|records) (a new|another|a separate|a second|two)|duplicates are (allowed|fine|expected)/i;
const FORBIDS_DUPLICATES = /\b(is|are|be) idempotent|\b(not|never|no)\b.{0,30}(duplicate|a second)/i;
const DURABLE =
  /\b(persist\w*|durabl\w+|(on|to) disk|restart\w*|(stored|saved|kept) (in|to) .{0,30}(file|database|\.json))/i;
const FORGETS = /\b(not|never|nothing|no|memory|lost|forg[eo]t\w*|reset|cleared|gone|empty)\b|n['’]t\b/i;
const LOSES_NOTHING = /\b(not|never|nothing|no)\b.{0,30}\b(lost|loses?)\b|\b(surviv|outliv)\w+(?<!not \w+)/i;
const GUARDED = /\b(all|every|each|any|only|read\w*|list\w*|view\w*)\b/i;
const CREDENTIALS = /\b(tokens?|credentials?|authenticat\w+|authori[sz]\w+|api key|signed[- ]in|logged[- ]in)\b/i;
const LIMITS: [Limit, RegExp][] = [
  ["required", /\b(required|mandatory|non-?empty|not (be )?(empty|blank))\b/i],
  [
    "positive",
    /\b(positive|(greater|more) than (0|zero)\b|at least (one|[1-9])|(between|from) [1-9]\d* (and|to)|[1-9]\d*(-|–|\.\.| to )\d)/i,
  ],
  ["not-negative", /\b(non-?negative|(not|never|cannot) (be )?negative|at least (0|zero)|(between|from) 0 (and|to))/i],
  [
    "bounded",
    /(\b(at most|up to|max(imum)?( of)?|no (more|longer) than|(between|from) \d+ (and|to)) |\d(-|–|\.\.| to ))\d{1,4}\b(?!,\d| ?[km]i?b)/i,
  ],
  ["text", /\b(string|is text|be text)\b/i],
  ["number", /\b(integer|whole number|numeric|a number)\b/i],
];

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

/** What a write is called in prose: its subcommand, or the last word of its route, in the singular. */
const nounOf = (action: Driven): string =>
  (action.kind === "run" ? subcommandOf(action) : (wordsIn(nameOf(action).replaceAll(":id", "")).at(-1) ?? "")).replace(
    /s$/,
    "",
  );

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
    : named.some(([, method, path = ""]) => method === methodOf(action) && matches(path));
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
  const says = (pattern: RegExp): boolean => about.some((sentence) => pattern.test(sentence));
  return {
    isNotIdempotent: says(DENIES_IDEMPOTENCE) || (says(DESCRIBES_DUPLICATES) && !says(FORBIDS_DUPLICATES)),
    isDurable: sentences.some((each) => DURABLE.test(each) && (LOSES_NOTHING.test(each) || !FORGETS.test(each))),
    guardsReads: about.some((each) => GUARDED.test(each) && CREDENTIALS.test(each) && !/public|open|writ/i.test(each)),
    limits: Object.fromEntries(names.map((name) => [name, limitsOf(name)])),
  };
}
