import type { PlanTest } from "@/lib/formats/plan";
import { replaceFileNames, scriptOf } from "./script";

/** What an `expected` text checks, with the wording taken out. */
export interface Outcome {
  /** Values, fields and the words that carry meaning. Those in a negated clause start with "not ". */
  checks: Set<string>;
  statuses: string[];
  /** Which values each subject is said to have, so that swapping two values is a difference. */
  bindings: Map<string, Set<string>>;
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
    "output outputs stdout confirming indicating expect expects expected present set successfully",
);
const LINKS = wordSet("is are was were equal equals = == :");
const CLAUSE_BREAKS = wordSet(", ; . ( ) and but with while then plus");
const NEGATIONS = wordSet("no not never without none nor neither absent missing omitted omits lacks excludes !=");
const HEDGES = wordSet("or unless may might if either optionally optional except otherwise");
const FIELD_NOUNS = wordSet("field key property attribute header");
const BEFORE_STATUS = wordSet("http status code return returns responds respond gets or then exit exits");

const REWORDINGS: [RegExp, string][] = [
  [
    /\b(\d{3})\s*\(?(?:OK|Created|Accepted|No Content|Not Modified|Bad Request|Unauthorized|Forbidden|Not Found|Conflict|Gone|Unprocessable (?:Entity|Content)|Too Many Requests)\b\)?/gi,
    "$1",
  ],
  [/(?:\bat most|\bup to|\bnot? more than|\b(?:a )?max(?:imum)?(?: of)?|<=|≤)\s*(?=-?\d)/gi, " ≤"],
  [/\b(\d+) or (?:fewer|less)\b/gi, " ≤$1"],
  [/(?:\bat least|\bno (?:fewer|less) than|\b(?:a )?min(?:imum)?(?: of)?|>=|≥)\s*(?=-?\d)/gi, " ≥"],
  [/\b(\d+) or more\b/gi, " ≥$1"],
  [/(?:\bmore than|\bgreater than|\bover|\babove|>)\s*(?=-?\d)/gi, " >"],
  [/(?:\bfewer than|\bless than|\bunder|\bbelow|<)\s*(?=-?\d)/gi, " <"],
  [/(?<!\bof )\b(?:an?\s+)?(?:JSON|an)\s+object\b/gi, " JSON-object "],
  [/\b(?:a|JSON) list\b/gi, " array"],
  [/n't\b|\bcannot\b/gi, " not"],
  [/\bwithout\b/gi, ", without"],
];
const QUOTED = /"([^"]*)"|`([^`]*)`|“([^”]*)”|(?<![\p{L}\p{N}])'([^']*)'(?![\p{L}\p{N}])/gu;
const TOKEN = /\uE000\d+|[≤≥<>$€£-]?[\p{L}\p{N}_/]+(?:[./-][\p{L}\p{N}_]+)*%?|[!=]=|\[\]|\{\}|[,;.():=<>≤≥]/gu;

interface Word {
  text: string;
  isQuoted: boolean;
}

function wordsOf(text: string): Word[] {
  const quotations: string[] = [];
  let rest = text.replace(QUOTED, (...[, ...groups]) => ` \uE000${quotations.push(groups.slice(0, 4).join("")) - 1} `);
  for (const [pattern, wording] of REWORDINGS) rest = rest.replace(pattern, wording);
  return (rest.match(TOKEN) ?? []).map((token) => {
    const quotation = token.startsWith("\uE000") ? quotations[Number(token.slice(1))] : undefined;
    if (quotation !== undefined) return { text: quotation, isQuoted: true };
    const isIdentifier = /[_./\d]|[a-z][A-Z]/.test(token);
    return { text: isIdentifier ? token : token.toLowerCase(), isQuoted: false };
  });
}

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

function readClause(clause: Word[], outcome: Outcome): void {
  const prefix = clause.some((word) => isOneOf(NEGATIONS, word)) ? "not " : "";
  let subject: string | null = null;
  let isLinked = false;
  let hasCheck = false;
  for (const [index, word] of clause.entries()) {
    // "A status field" names a field, where "the status" alone is only a way to introduce a value.
    const namesField = isOneOf(FIELD_NOUNS, clause[index + 1]) && !/^(?:an?|the|json)$/.test(word.text);
    if (isOneOf(LINKS, word)) isLinked = true;
    else if (!isOneOf(NEGATIONS, word) && (namesField || !isOneOf(FILLER, word))) {
      const check = prefix + (word.isQuoted || namesField ? word.text : singular(word.text));
      outcome.checks.add(check);
      if (subject && (isLinked || word.isQuoted || /\d/.test(word.text))) {
        outcome.bindings.set(subject, (outcome.bindings.get(subject) ?? new Set<string>()).add(check));
      }
      [subject, isLinked, hasCheck] = [check, false, true];
    }
  }
  // "No body" is all filler, and still says something.
  if (prefix && !hasCheck) outcome.checks.add(`not ${clause.at(-1)?.text}`);
}

/** One scratch file is just "the response". Several are told apart by their order. */
function withoutFileNames({ expected, ...test }: PlanTest): string {
  const { scratchFiles } = scriptOf({ ...test, expected });
  const isAlone = scratchFiles.filter((file) => expected.includes(file)).length === 1;
  return replaceFileNames(
    expected,
    new Map(scratchFiles.map((file, index) => [file, isAlone ? "" : `file_${index + 1}`])),
  );
}

export function outcomeOf(test: PlanTest): Outcome {
  const words = wordsOf(withoutFileNames(test));
  const isStatus = (word: Word, index: number): boolean =>
    /^[1-5]\d\d$/.test(word.text) &&
    (index === 0 || words.slice(Math.max(0, index - 3), index).some((before) => isOneOf(BEFORE_STATUS, before)));
  const outcome: Outcome = {
    checks: new Set(),
    statuses: [...new Set(words.filter(isStatus).map((word) => word.text))],
    bindings: new Map(),
    hedges: words
      .filter((word) => isOneOf(HEDGES, word))
      .map((word) => word.text)
      .join(),
    text: words.map((word) => word.text).join(" "),
  };
  for (const clause of clausesOf(words)) readClause(clause, outcome);
  return outcome;
}

/** Whether `longer` checks all that `shorter` does, and contradicts none of it. */
export function extendsOutcome(longer: Outcome, shorter: Outcome): boolean {
  if (longer.text === shorter.text) return true;
  if (shorter.checks.size === 0 || longer.hedges !== shorter.hedges) return false;
  const bothHaveStatus = shorter.statuses.length > 0 && longer.statuses.length > 0;
  if (bothHaveStatus && shorter.statuses.join() !== longer.statuses.join()) return false;
  const keepsBinding = ([subject, values]: [string, Set<string>]): boolean =>
    [...values].every((value) => longer.bindings.get(subject)?.has(value) ?? true);
  return [...shorter.checks].every((check) => longer.checks.has(check)) && [...shorter.bindings].every(keepsBinding);
}

export const isSameOutcome = (a: Outcome, b: Outcome): boolean => extendsOutcome(a, b) || extendsOutcome(b, a);
