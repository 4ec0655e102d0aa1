import { CRITERION_NUMBER, criterionId } from "./criterion-id";
import { FEATURE_PATTERN } from "./ids";

export interface Citation {
  feature: string;
  criterion: string;
  /** What `covers` says about the criterion. */
  paraphrase: string;
  /** Where the id stands in `covers`; null for one that only a range implies. */
  span: [start: number, end: number] | null;
  /** Mentioned in passing by a `Scope:` part, which claims no criterion. */
  isAside: boolean;
}

export interface Quotation {
  feature: string;
  text: string;
}

export interface Covers {
  citations: Citation[];
  quotations: Quotation[];
}

const LONGEST_RANGE = 100;
const LONGEST_PARAPHRASE = 2000;
/** The rest of "AC-1/2", "AC-1, 2 and 3:" or "AC-1..3". What follows keeps out "AC-1, 2 items are listed". */
const MORE_NUMBERS = String.raw`(?:/\d+(?!\w))+|(?:(?:, and |, ?| ?[&+] ?| and | to |\.\.|[-\u2013])\d{1,2}){1,20}(?= ?(?:[:;)\u2014]|\.?$)| [-\u2013] )`;
const MENTION = new RegExp(
  String.raw`(${FEATURE_PATTERN})(?=(?:'s)?[\s/:#,]*[Aa][Cc][^A-Za-z])` +
    String.raw`|(?<![A-Za-z0-9])(?:ACs (?=\d)|[Aa][Cc][-_ \u2010-\u2013]?)${CRITERION_NUMBER}(${MORE_NUMBERS})?(?: (?:of|in|from) (${FEATURE_PATTERN}))?`,
  "g",
);
const RANGE_JOINER = /^\s*(?:\.{2,3}|…|[-\u2013]|to|through)\s*$/;
const LEADING_FEATURE = new RegExp(String.raw`^\s*(${FEATURE_PATTERN})\s+`);
const SCOPE_LABEL = new RegExp(String.raw`^\s*(?:${FEATURE_PATTERN}\s+)?scope\b`, "i");
const LABEL = /^\s*(?:[\p{L} ]{1,30}:)?\s*/u;
const CLOSING_MARKS: Record<string, string> = { '"': '"', "'": "'", "“": "”", "‘": "’" };
const QUOTATION_JOINER = /(?<=["”])(?:, ?| and |, and | ?[+&] ?)(?=["“])/;
const PART = /(?:"[^"]{0,2000}"|“[^”]{0,2000}”|[^;"“]+|["“])+/g;

/** Reads what a test in `ownFeature`'s plan says that it covers. A feature named in a part holds until the next semicolon. */
export function readCovers(covers: string, ownFeature: string): Covers {
  if (!covers.includes(";")) {
    const citations = citationsOf(covers, 0, ownFeature);
    return { citations, quotations: citations.length > 0 ? [] : quotationsOf(covers, ownFeature) };
  }
  const parts = [...covers.matchAll(PART)];
  const cited = parts.map((part) => citationsOf(part[0], part.index, ownFeature));
  const citations = cited.flat();
  const uncited = parts.filter((_, index) => cited[index]?.length === 0);
  const quoted = uncited.map((part) => quotationsOf(part[0], ownFeature));
  // Beside an id, a quotation is the part that a merge brought in, and keeps the test as well.
  if (citations.length > 0 || quoted.every((found) => found.length > 0))
    return { citations, quotations: quoted.flat() };
  return { citations, quotations: parts.length > 1 ? quotationsOf(covers, ownFeature) : [] };
}

function citationsOf(part: string, offset: number, ownFeature: string): Citation[] {
  const citations: Citation[] = [];
  const isAside = SCOPE_LABEL.test(part);
  let named = ownFeature;
  let previous: { number: number; end: number } | null = null;

  for (let mention = MENTION.exec(part); mention; mention = MENTION.exec(part)) {
    const [whole, featureBefore, number = "", more, featureAfter] = mention;
    if (featureBefore) {
      named = featureBefore;
      continue;
    }
    const end = mention.index + whole.length;
    const paraphrase = part.slice(end, end + LONGEST_PARAPHRASE).replace(/^[\s*`\]).:\-\u2010-\u2015]+/, "");
    const cite = (cited: string, span: Citation["span"]): void => {
      citations.push({ feature: featureAfter ?? named, criterion: criterionId(cited), paraphrase, span, isAside });
    };
    const citeRange = (from: number, joiner: string, to: number): void => {
      if (!RANGE_JOINER.test(joiner)) return;
      for (let between = from + 1; between < Math.min(to, from + LONGEST_RANGE); between++) cite(String(between), null);
    };
    if (previous) citeRange(previous.number, part.slice(previous.end, mention.index), Number(number));
    const start = offset + mention.index;
    cite(number, [start, start + whole.indexOf(number) + number.length]);
    previous = { number: Number(number), end };
    for (const [, joiner = "", further = ""] of more ? more.matchAll(/(?<!\D)(\D+)(\d+)/g) : []) {
      citeRange(previous.number, joiner, Number(further));
      cite(further, null);
      previous.number = Number(further);
    }
  }
  return citations;
}

/** The text between the marks, unless they are two pairs, as in `"Export" is next to "Import"`. */
function unquote(text: string): string | null {
  const closing = CLOSING_MARKS[text.charAt(0)];
  const quoted = text.endsWith(".") ? text.slice(0, -1).trimEnd() : text;
  if (!closing || quoted.length < 3 || !quoted.endsWith(closing)) return null;
  const inner = quoted.slice(1, -1);
  const firstInnerMark = new RegExp(String.raw`(^|[\s(\[{=:\x60])?(?:${text.charAt(0)}|${closing})(?!(?<=\w.)\w)`).exec(
    inner,
  );
  return firstInnerMark && firstInnerMark[1] === undefined ? null : inner;
}

function quotationsOf(part: string, ownFeature: string): Quotation[] {
  if (SCOPE_LABEL.test(part)) return [];
  const feature = LEADING_FEATURE.exec(part)?.[1] ?? ownFeature;
  const rest = part.replace(LEADING_FEATURE, "").replace(LABEL, "").trimEnd();
  const whole = unquote(rest);
  const texts = whole === null ? rest.split(QUOTATION_JOINER).map(unquote) : [whole];
  return texts.every((text) => text !== null) ? texts.map((text) => ({ feature, text })) : [];
}

/** Rewrites `covers` for a move to another feature's plan, so that each part still cites the feature it was written for. */
export function qualifyCovers(covers: string, feature: string): string {
  return covers.replace(PART, (part: string, offset: number) => {
    const { citations, quotations } = readCovers(part, feature);
    const citesSomething = citations.length + quotations.length > 0;
    if (LEADING_FEATURE.test(part) || (offset > 0 && !citesSomething)) return part;
    const lead = part.length - part.trimStart().length;
    const prefixed = `${part.slice(0, lead)}${feature} ${part.slice(lead)}`;
    // An id further into the sentence is out of the prefix's reach, and gets the feature right before it.
    const stray = readCovers(prefixed, "").citations.find((citation) => citation.feature === "")?.span;
    return stray ? `${prefixed.slice(0, stray[0])}${feature} ${prefixed.slice(stray[0])}` : prefixed;
  });
}
