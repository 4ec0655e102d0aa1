import { CRITERION_PATTERN, criterionId } from "./criterion-id";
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
const MENTION = new RegExp(
  String.raw`(${FEATURE_PATTERN})(?=(?:'s)?[\s/:#,]*[Aa][Cc][^A-Za-z])` +
    String.raw`|(?<![A-Za-z0-9])${CRITERION_PATTERN}((?:/\d+(?!\w))*)(?: (?:of|in|from) (${FEATURE_PATTERN}))?`,
  "g",
);
const RANGE_JOINER = /^\s*(?:\.{2,3}|…|[-\u2013]|to|through)\s*$/;
const LEADING_FEATURE = new RegExp(String.raw`^\s*(${FEATURE_PATTERN})\s+`);
const SCOPE_LABEL = new RegExp(String.raw`^\s*(?:${FEATURE_PATTERN}\s+)?scope\b`, "i");
const QUOTATION = /^\s*(?:[\p{L} ]{1,30}:)?\s*(?:"(.+)"|“(.+)”|'(.+)'|‘(.+)’)\s*\.?\s*$/su;
const PART = /(?:"[^"]*"|“[^”]*”|[^;])+/g;

/** Reads what a test in `ownFeature`'s plan says that it covers. A feature named in a part holds until the next semicolon. */
export function readCovers(covers: string, ownFeature: string): Covers {
  const parts = covers.includes(";") ? [...covers.matchAll(PART)] : [{ 0: covers, index: 0 }];
  const citations = parts.flatMap((part) => citationsOf(part[0], part.index, ownFeature));
  if (citations.length > 0) return { citations, quotations: [] };

  const quotations = parts.map((part) => quotationOf(part[0], ownFeature));
  if (quotations.every((quotation) => quotation !== null)) return { citations, quotations };
  const whole = quotationOf(covers, ownFeature);
  return { citations, quotations: whole ? [whole] : [] };
}

function citationsOf(part: string, offset: number, ownFeature: string): Citation[] {
  const citations: Citation[] = [];
  const isAside = SCOPE_LABEL.test(part);
  let named = ownFeature;
  let previous: { number: number; end: number } | null = null;

  for (const mention of part.matchAll(MENTION)) {
    const [whole, featureBefore, number = "", alternatives = "", featureAfter] = mention;
    if (featureBefore) {
      named = featureBefore;
      continue;
    }
    const end = mention.index + whole.length;
    const paraphrase = part.slice(end).replace(/^[\s*`\]).:\-\u2010-\u2015]+/, "");
    const cite = (cited: string, span: Citation["span"]): void => {
      citations.push({ feature: featureAfter ?? named, criterion: criterionId(cited), paraphrase, span, isAside });
    };
    if (previous && RANGE_JOINER.test(part.slice(previous.end, mention.index))) {
      const last = Math.min(Number(number), previous.number + LONGEST_RANGE);
      for (let between = previous.number + 1; between < last; between++) cite(String(between), null);
    }
    const start = offset + mention.index;
    cite(number, [start, start + whole.indexOf(number) + number.length]);
    for (const alternative of alternatives.split("/").slice(1)) cite(alternative, null);
    previous = { number: Number(number), end };
  }
  return citations;
}

function quotationOf(part: string, ownFeature: string): Quotation | null {
  if (SCOPE_LABEL.test(part)) return null;
  const text = QUOTATION.exec(part.replace(LEADING_FEATURE, ""))?.slice(1).find(Boolean);
  return text ? { feature: LEADING_FEATURE.exec(part)?.[1] ?? ownFeature, text } : null;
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
