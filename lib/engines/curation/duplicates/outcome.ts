import type { PlanTest } from "@/lib/formats/plan";
import { memoize, unique } from "../../collections";
import { replaceFileNames, scriptOf } from "./script";
import {
  BEFORE_STATUS,
  CLAUSE_BREAKS,
  COMMON_FIELDS,
  CONTAINS,
  COUNTED,
  DESCRIPTIONS,
  EXPLAINS,
  FIELD_NOUNS,
  FILLER,
  HEDGES,
  isDescription,
  LINKS,
  NEGATIONS,
  ORDERING,
  REMOVALS,
  SAYS_ONLY_THAT_IT_EXISTS,
  VERDICTS,
} from "./vocabulary";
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
  /** The plain words that stand alone as a field or a value, as both do in "state is paid". */
  terms: Set<string>;
  /** For each word, the narrowing words before it, or "" where there is none: "customer id" is not "id". */
  qualifiers: Map<string, Set<string>>;
  /** The checks in the order that they are written, which counts if `isOrdered`. */
  sequence: string[];
  isOrdered: boolean;
  /** Words such as "or", "unless" and "times", with which a longer text no longer implies a shorter one. */
  hedges: string;
  text: string;
}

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
  const isValue =
    value !== undefined &&
    (value.isQuoted || /^(?:\d|true$|false$)/.test(value.text)) &&
    !statuses.includes(value.text);
  return isOneOf(LINKS, next) && isValue && before?.text !== "whose";
}

const isPlain = (word: Word): boolean => !word.isQuoted && /^[a-z-]+$/.test(word.text);

/** Under /parcels, "the parcel name" is just "name". */
function narrows(word: Word, resources: Set<string>): boolean {
  const isNeutral = [FILLER, LINKS, NEGATIONS, DESCRIPTIONS].some((words) => isOneOf(words, word));
  return isPlain(word) && !isNeutral && !word.text.endsWith("ed") && !resources.has(singular(word.text));
}

function readTerms(clause: Word[], outcome: Outcome, resources: Set<string>): void {
  const { terms, qualifiers } = outcome;
  for (const [index, word] of clause.entries()) {
    if (isOneOf(FILLER, word) && !isFieldName(clause, index, outcome)) continue;
    const [before, next] = [clause[index - 1], clause[index + 1]];
    const qualifier = isPlain(word) && before && narrows(before, resources) ? before.text : "";
    qualifiers.set(word.text, (qualifiers.get(word.text) ?? new Set<string>()).add(qualifier));
    const isTerm = isOneOf(LINKS, next) || isOneOf(FIELD_NOUNS, next) || (isOneOf(LINKS, before) && !next);
    if (isTerm && !qualifier) terms.add(word.text);
  }
}

const isLiteral = (word: Word): boolean => !isPlain(word) || /^(?:true|false|null|empty)$/.test(word.text);

/**
 * In "status is 400, confirming that blanks are refused" the second half is a comment. It counts as a check if it
 * names a value, or if all that comes before it is a success.
 */
function withoutComments(clauses: Word[][]): Word[][] {
  const firstWithSubstance = clauses.findIndex((clause) =>
    clause.some((word) => isLiteral(word) && !/^(?:2\d\d|exit-0|:)$/.test(word.text)),
  );
  const isComment = (clause: Word[]): boolean => isOneOf(EXPLAINS, clause[0]) && !clause.some(isLiteral);
  return clauses.filter(
    (clause, index) => firstWithSubstance === -1 || index <= firstWithSubstance || !isComment(clause),
  );
}

function bind({ bindings }: Outcome, subject: string, value: string): void {
  bindings.set(subject, (bindings.get(subject) ?? new Set<string>()).add(value));
}

function readClause(clause: Word[], outcome: Outcome): void {
  const negations = clause.filter(
    (word, index) =>
      isOneOf(NEGATIONS, word) ||
      (isOneOf(REMOVALS, word) && clause.slice(0, index).some((before) => isOneOf(LINKS, before))),
  );
  const prefix = "not ".repeat(negations.length);
  const checks: string[] = [];
  let isLinked = false;
  for (const [index, word] of clause.entries()) {
    const subject: string | undefined = isLinked ? checks.findLast((check) => !isDescription(check)) : checks.at(-1);
    const namesField = isFieldName(clause, index, outcome);
    const repeatsStatus = outcome.statuses.length > 0 && !prefix && !subject && isOneOf(VERDICTS, word);
    if (isOneOf(LINKS, word)) isLinked = true;
    else if (isLinked && index === clause.length - 1 && !outcome.statuses.includes(word.text)) {
      if (!isOneOf(SAYS_ONLY_THAT_IT_EXISTS, word) && !repeatsStatus) outcome.predicates.set(subject ?? "", word.text);
    }
    if (isOneOf(LINKS, word) || isOneOf(NEGATIONS, word) || word.text === "[") continue;
    const endsWithQuotation = index === clause.length - 2 && clause.at(-1)?.isQuoted;
    if (endsWithQuotation && subject === clause[index - 1]?.text && /^(?:contains|includes)$/.test(word.text))
      checks.push(`${prefix}containing`);
    if (!namesField && (repeatsStatus || isOneOf(FILLER, word))) continue;

    const check = prefix + (word.isQuoted || namesField ? word.text : singular(word.text));
    checks.push(check);
    if (subject && !outcome.statuses.includes(check)) {
      if (isLinked) outcome.equalities.push([subject, check]);
      if (isLinked || word.isQuoted || /\d/.test(word.text)) bind(outcome, subject, check);
      else if (/^\W?\d+$/.test(subject) && !outcome.statuses.includes(subject)) bind(outcome, `# ${check}`, subject);
    }
    isLinked &&= isOneOf(DESCRIPTIONS, word);
  }
  // "No body" is all filler, and still says something.
  if (prefix && checks.length === 0) checks.push(`not ${clause.at(-1)?.text}`);
  if (prefix) outcome.denials.add(checks.toSorted().join());
  for (const check of checks) {
    outcome.checks.add(check);
    outcome.sequence.push(check);
  }
}

const SAVED_TO = /(?<=\b(?:body|response|payload|output|JSON) )(?:saved|written|stored|captured) (?:to|in|as) (\S*\w)/g;

const resourcesOf = (test: PlanTest): Set<string> =>
  new Set(
    test.commands
      .join(" ")
      .match(/(?<=\w\/)[a-z]+(?![\w.])/g)
      ?.map(singular),
  );

/** One scratch file is just "the response". Several are told apart by their order. */
function withoutFileNames(test: PlanTest): string {
  const { expected } = test;
  const { scratchFiles } = scriptOf(test);
  const isAlone = scratchFiles.filter((file) => expected.includes(file)).length === 1;
  return replaceFileNames(
    expected.replace(SAVED_TO, (phrase, file) => (scratchFiles.includes(file) ? `in ${file}` : phrase)),
    new Map(scratchFiles.map((file, index) => [file, isAlone ? "" : `file_${index + 1}`])),
  );
}

export const outcomeOf = memoize((test: PlanTest): Outcome => {
  const words = wordsOf(withoutFileNames(test));
  const isStatus = (word: Word, index: number): boolean =>
    /^[1-5]\d\d$/.test(word.text) &&
    (index === 0 || words.slice(Math.max(0, index - 3), index).some((before) => isOneOf(BEFORE_STATUS, before))) &&
    !isCounted(words[index + 1]);
  const clauses = withoutComments(clausesOf(words));
  const outcome: Outcome = {
    checks: new Set(),
    statuses: unique(words.filter(isStatus).map((word) => word.text)),
    bindings: new Map(),
    equalities: [],
    predicates: new Map(),
    denials: new Set(),
    terms: new Set(),
    qualifiers: new Map(),
    sequence: [],
    isOrdered: words.some((word) => !word.isQuoted && ORDERING.test(word.text)),
    hedges: clauses
      .flat()
      .filter((word) => isOneOf(HEDGES, word))
      .map((word) => word.text)
      .join(),
    text: words.map((word) => word.text).join(" "),
  };
  const resources = resourcesOf(test);
  for (const clause of clauses) {
    readClause(clause, outcome);
    readTerms(clause, outcome, resources);
  }
  return outcome;
});
