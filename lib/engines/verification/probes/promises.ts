import type { Limit, Promises } from "@/lib/formats/verification/model";
import { methodOf, subcommandOf } from "./actions";
import { inputsOf } from "./inputs";
import { splitPath } from "./inputs/calls";
import type { Driven } from "./model";

const NOT_IDEMPOTENT = [
  /\b(not|never|\w+n['’]t)\b(\W+\w+){0,4}?\W+idempotent|\bnon-?idempotent|\bno idempotency|idempoten\w+\W+(is not|no\b|false)/i,
  /\b(each|every)\b.{0,40}\b(creates|makes|adds|appends|records) (a new|another|a separate)/i,
  /\b(twice|again|repeat\w*)\b[^,;]{0,40}(?<!not |never )\b(creates|makes|adds) (two|a second|another)|duplicates are (allowed|fine|expected)/i,
];
const DURABLE = /\b(persist\w*|durabl\w+|on disk|(surviv|outliv)\w+|(across|after) (a )?(restart|crash)\w*)/i;
const NEGATION = /\b(not|never|nothing|no|in[- ]memory)\b|n['’]t\b/i;
const GUARDED = /\b(all|every|each|any|only|read\w*|list\w*|view\w*)\b/i;
const CREDENTIALS = /\b(tokens?|credentials?|authenticat\w+|authori[sz]\w+|api key|signed[- ]in|logged[- ]in)\b/i;
const LIMITS: [Limit, RegExp][] = [
  ["required", /\b(required|mandatory|non-?empty|not (be )?(empty|blank))\b/i],
  [
    "positive",
    /\b(positive|(greater|more) than (0|zero)\b|at least (one|[1-9])|(between|from) [1-9]\d* (and|to)|[1-9]\d*(-|–|\.\.| to )\d)/i,
  ],
  ["not-negative", /\b(non-?negative|(not|never|cannot) (be )?negative|at least (0|zero)|(between|from) 0 (and|to))/i],
  ["number", /\b(integer|whole number|numeric|a number)\b/i],
];

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

/** A sentence that names routes or commands is about those alone. Any other is about all. */
function isAbout(sentence: string, action: Driven, subcommands: string[]): boolean {
  if (action.kind === "run") {
    const named = subcommands.filter((subcommand) => wordsIn(sentence).includes(subcommand));
    return named.length === 0 || named.includes(subcommandOf(action));
  }
  const named = [...sentence.matchAll(/\b(GET|POST|PUT|PATCH|DELETE)\b(?:\s+`?(\/[^\s`,;?]*[^\s`,;?.]))?/g)];
  const segments = splitPath(action.call.path).route.split("/");
  const matches = (path: string): boolean =>
    path
      .split("/")
      .slice(1)
      .reverse()
      .every((segment, at) => /^[:{<$]/.test(segment) || segment === segments.at(-1 - at));
  return named.length === 0 || named.some(([, method, path = ""]) => method === methodOf(action) && matches(path));
}

/** What the Spec's prose says of one step. `all` is every step of the request. */
export function promisesOf(requirements: string, action: Driven, all: Driven[]): Promises {
  const sentences = requirements
    .split(/(?<=[.!?;])\s+|\n\s*(?:\n|[-*] |\d+\. )/)
    .map((each) => each.replace(/\s+/g, " "));
  const about = sentences.filter((sentence) => isAbout(sentence, action, all.map(subcommandOf)));
  const names = inputsOf(action).map(({ name }) => name);
  const clauses = about.flatMap((sentence) => sentence.split(/, | and (?!\d)/));
  const limitsOf = (name: string): Limit[] => {
    const own = clauses.filter((clause) => wordsIn(clause).includes(name.toLowerCase()) && !/optional/i.test(clause));
    return LIMITS.filter(([, pattern]) => own.some((clause) => pattern.test(clause))).map(([limit]) => limit);
  };
  return {
    isNotIdempotent: about.some((sentence) => NOT_IDEMPOTENT.some((pattern) => pattern.test(sentence))),
    isDurable: sentences.some((sentence) => DURABLE.test(sentence) && !NEGATION.test(sentence.split(DURABLE)[0] ?? "")),
    guardsReads: about.some((each) => GUARDED.test(each) && CREDENTIALS.test(each) && !/public|open|writ/i.test(each)),
    limits: Object.fromEntries(names.map((name) => [name, limitsOf(name)])),
  };
}
