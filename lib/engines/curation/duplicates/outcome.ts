import type { PlanTest } from "@/lib/formats/plan";
import { memoize } from "../../collections";
import { replaceFileNames, scriptOf } from "./script";
import { type Word, wordsOf } from "./wording";

/** What an `expected` text checks, with the wording taken out. */
export interface Outcome {
  /** Values, fields and the words that carry meaning. Those in a negated clause start with "not ". */
  checks: Set<string>;
  statuses: string[];
  /** Which values each subject is said to have, so that swapping two values is a difference. */
  bindings: Map<string, Set<string>>;
  /** The bindings that say "is" or "equals". */
  equalities: [subject: string, value: string][];
  /** What each subject is said to be, filler included: "id is a string" rules out "id is a number". */
  predicates: Map<string, string>;
  /** Each negated clause as a whole, since "no validation errors" says less than "no errors". */
  denials: Set<string>;
  /** The checks in the order that they are written, which counts if `isOrdered`. */
  sequence: string[];
  isOrdered: boolean;
  /** Words such as "or" and "unless", which make a longer text accept more instead of less. */
  hedges: string;
  text: string;
}

const wordSet = (words: string): Set<string> => new Set(words.split(" "));

const FILLER = wordSet(
  "a an the of to in on at for from by as it its this that these those which whose where there their also both " +
    "be been being has have had having do does should must will shall http https status code response responds respond " +
    "request call endpoint server api service return returns returned returning get gets give gives yield yields receive " +
    "receives body payload json parse parses parsed contain contains containing include includes including hold holds " +
    "holding carry carries show shows field fields key keys property properties value values literal string exactly " +
    "object objects item items entry entries element elements record records valid command print prints printed " +
    "output outputs stdout confirming indicating expect expects expected present set successfully back comes come answers " +
    "answer replies reply got result results",
);
const LINKS = wordSet("is are was were equal equals = == :");
const CLAUSE_BREAKS = wordSet(", ; . ( ) and but with while then plus");
const NEGATIONS = wordSet("no not never without none nor neither absent missing omitted omits lacks excludes !=");
const HEDGES = wordSet("or unless may might if either optionally optional except otherwise");
/** Beside a status, these only say again what kind of status it is. */
const VERDICTS = wordSet("ok success successful succeeds rejected rejects refused fails accepted");
const ORDERING =
  /^(?:before|after|then|first|second|last|than|followed|precedes|follows|order|ordered|sorted|from|\[|file_\d+)$/;
export const ANY_OBJECT = "json-object";
const COMMON_FIELDS = wordSet(
  "status code value key items records entries elements result results valid service server api",
);
const SAYS_ONLY_THAT_IT_EXISTS = wordSet("present set returned expected");
const CONTAINS = wordSet("contain contains containing include includes including has have");
const FIELD_NOUNS = wordSet("field key property attribute header");
const COUNTED = wordSet("items entries elements records rows results objects bytes characters ms milliseconds seconds");
const BEFORE_STATUS = wordSet(
  "http status code return returns responds respond gets or then exit exits rejected rejects fails succeeds",
);

const singular = (word: string): string => (/^[a-z]{3,}[^su]s$/.test(word) ? word.slice(0, -1) : word);
const isOneOf = (words: Set<string>, word: Word | undefined): boolean =>
  !!word && !word.isQuoted && words.has(word.text);

/** In "returns 100 parcels" the number is no status. */
const isCounted = (word: Word | undefined): boolean =>
  isOneOf(COUNTED, word) ||
  (!!word && singular(word.text) !== word.text && !isOneOf(FILLER, word) && !isOneOf(LINKS, word));

function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  for (const word of words) {
    if (isOneOf(CLAUSE_BREAKS, word)) clauses.push([]);
    else clauses.at(-1)?.push(word);
  }
  return clauses;
}

/** "A status field" and "status is 'open'" name a field, where "the status is 200" only introduces a value. */
function isFieldName(clause: Word[], index: number, { statuses }: Outcome): boolean {
  const [before, word, next, value] = [-1, 0, 1, 2].map((offset) => clause[index + offset]);
  if (isOneOf(FIELD_NOUNS, next)) return !/^(?:an?|the|json)$/.test(word?.text ?? "");
  if (!isOneOf(COMMON_FIELDS, word) && !isOneOf(VERDICTS, word)) return false;
  if (!next) return isOneOf(CONTAINS, before);
  const isLiteral =
    value !== undefined &&
    (value.isQuoted || /^(?:\d|true$|false$)/.test(value.text)) &&
    !statuses.includes(value.text);
  return isOneOf(LINKS, next) && isLiteral && before?.text !== "whose";
}

function bind({ bindings }: Outcome, subject: string, value: string): void {
  bindings.set(subject, (bindings.get(subject) ?? new Set<string>()).add(value));
}

function readClause(clause: Word[], outcome: Outcome): void {
  const prefix = clause.some((word) => isOneOf(NEGATIONS, word)) ? "not " : "";
  const checks: string[] = [];
  let isLinked = false;
  for (const [index, word] of clause.entries()) {
    const subject = checks.at(-1);
    const namesField = isFieldName(clause, index, outcome);
    const repeatsStatus = outcome.statuses.length > 0 && !prefix && !subject && isOneOf(VERDICTS, word);
    if (isOneOf(LINKS, word)) isLinked = true;
    else if (isLinked && index === clause.length - 1 && !outcome.statuses.includes(word.text)) {
      if (!isOneOf(SAYS_ONLY_THAT_IT_EXISTS, word) && !repeatsStatus) outcome.predicates.set(subject ?? "", word.text);
    }
    if (isOneOf(LINKS, word) || isOneOf(NEGATIONS, word) || word.text === "[") continue;
    if (!namesField && (repeatsStatus || isOneOf(FILLER, word))) continue;

    const check = prefix + (word.isQuoted || namesField ? word.text : singular(word.text));
    checks.push(check);
    if (subject && !outcome.statuses.includes(check)) {
      if (isLinked) outcome.equalities.push([subject, check]);
      if (isLinked || word.isQuoted || /\d/.test(word.text)) bind(outcome, subject, check);
      else if (/^\W?\d+$/.test(subject) && !outcome.statuses.includes(subject)) bind(outcome, `# ${check}`, subject);
    }
    isLinked = false;
  }
  // "No body" is all filler, and still says something.
  if (prefix && checks.length === 0) checks.push(`not ${clause.at(-1)?.text}`);
  if (prefix) outcome.denials.add(checks.toSorted().join());
  for (const check of checks) {
    outcome.checks.add(check);
    outcome.sequence.push(check);
  }
}

/** One scratch file is just "the response". Several are told apart by their order. */
function withoutFileNames(test: PlanTest): string {
  const { expected } = test;
  const { scratchFiles } = scriptOf(test);
  const isAlone = scratchFiles.filter((file) => expected.includes(file)).length === 1;
  return replaceFileNames(
    expected,
    new Map(scratchFiles.map((file, index) => [file, isAlone ? "" : `file_${index + 1}`])),
  );
}

export const outcomeOf = memoize((test: PlanTest): Outcome => {
  const words = wordsOf(withoutFileNames(test));
  const isStatus = (word: Word, index: number): boolean =>
    /^[1-5]\d\d$/.test(word.text) &&
    (index === 0 || words.slice(Math.max(0, index - 3), index).some((before) => isOneOf(BEFORE_STATUS, before))) &&
    !isCounted(words[index + 1]);
  const outcome: Outcome = {
    checks: new Set(),
    statuses: [...new Set(words.filter(isStatus).map((word) => word.text))],
    bindings: new Map(),
    equalities: [],
    predicates: new Map(),
    denials: new Set(),
    sequence: [],
    isOrdered: words.some((word) => !word.isQuoted && ORDERING.test(word.text)),
    hedges: words
      .filter((word) => isOneOf(HEDGES, word))
      .map((word) => word.text)
      .join(),
    text: words.map((word) => word.text).join(" "),
  };
  for (const clause of clausesOf(words)) readClause(clause, outcome);
  return outcome;
});

/** Whether a word is left out of the checks, or is satisfied without being repeated. */
export const isVague = (word: string): boolean => FILLER.has(word) || word === ANY_OBJECT;
