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
    "output outputs stdout confirming indicating expect expects expected present set successfully back comes come answers answer replies reply got " +
    "result results",
);
const LINKS = wordSet("is are was were equal equals = == :");
const CLAUSE_BREAKS = wordSet(", ; . ( ) and but with while then plus");
const NEGATIONS = wordSet("no not never without none nor neither absent missing omitted omits lacks excludes !=");
const HEDGES = wordSet("or unless may might if either optionally optional except otherwise");
/** Beside a status, these only say again what kind of status it is. */
const VERDICTS = wordSet("ok success successful succeeds rejected rejects refused fails accepted");
const ORDERING =
  /^(?:before|after|then|first|second|last|than|followed|precedes|follows|order|ordered|sorted|from|\[|file_\d+)$/;
const NOTHING = wordSet("null empty");
const ANY_OBJECT = "json-object";
const COMMON_FIELDS = wordSet("status code value key items records entries elements result results");
const CONTAINS = wordSet("contain contains containing include includes including has have");
const FIELD_NOUNS = wordSet("field key property attribute header");
const COUNTED = wordSet("items entries elements records rows results objects bytes characters ms milliseconds seconds");
const BEFORE_STATUS = wordSet(
  "http status code return returns responds respond gets or then exit exits rejected rejects fails succeeds",
);

const singular = (word: string): string => (/^[a-z]{3,}[^su]s$/.test(word) ? word.slice(0, -1) : word);
const isOneOf = (words: Set<string>, word: Word | undefined): boolean =>
  !!word && !word.isQuoted && words.has(word.text);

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
  const isLiteral = value !== undefined && (value.isQuoted || /^\d/.test(value.text)) && !statuses.includes(value.text);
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
    !isOneOf(COUNTED, words[index + 1]);
  const outcome: Outcome = {
    checks: new Set(),
    statuses: [...new Set(words.filter(isStatus).map((word) => word.text))],
    bindings: new Map(),
    equalities: [],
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

function keepsOrder(longer: Outcome, shorter: Outcome): boolean {
  let at = 0;
  // A lone status may be named first or last.
  const isPlaced = (check: string): boolean => check !== ANY_OBJECT && shorter.statuses.join() !== check;
  return shorter.sequence.filter(isPlaced).every((check) => {
    at = longer.sequence.indexOf(check, at) + 1;
    return at > 0;
  });
}

function keepsValues(longer: Outcome, shorter: Outcome): boolean {
  const keepsBinding = ([subject, values]: [string, Set<string>]): boolean =>
    [...values].every((value) => longer.bindings.get(subject)?.has(value) ?? true);
  const isGivenToAnother = ([subject, value]: [string, string]): boolean =>
    !longer.bindings.get(subject)?.has(value) && longer.equalities.some(([, given]) => given === value);
  const emptiesField = ([subject, value]: [string, string]): boolean =>
    NOTHING.has(value) && subject !== "array" && shorter.checks.has(subject) && !shorter.checks.has(value);
  return (
    [...shorter.bindings].every(keepsBinding) &&
    !shorter.equalities.some(isGivenToAnother) &&
    !longer.equalities.some(emptiesField)
  );
}

/** Whether `longer` checks all that `shorter` does, and contradicts none of it. */
export function extendsOutcome(longer: Outcome, shorter: Outcome): boolean {
  if (longer.text === shorter.text) return true;
  if (shorter.checks.size === 0 || longer.hedges !== shorter.hedges) return false;
  // A text that names a body's fields need not say that it is an object.
  const impliesObject = shorter.checks.size > 1 && !longer.checks.has("array");
  for (const check of shorter.checks)
    if (!longer.checks.has(check) && !(check === ANY_OBJECT && impliesObject)) return false;
  const bothHaveStatus = shorter.statuses.length > 0 && longer.statuses.length > 0;
  if (bothHaveStatus && shorter.statuses.join() !== longer.statuses.join()) return false;
  return (
    [...shorter.denials].every((denial) => longer.denials.has(denial)) &&
    keepsValues(longer, shorter) &&
    (!(shorter.isOrdered && longer.isOrdered) || keepsOrder(longer, shorter))
  );
}

export const isSameOutcome = (a: Outcome, b: Outcome): boolean => extendsOutcome(a, b) || extendsOutcome(b, a);
