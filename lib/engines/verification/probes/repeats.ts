const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const DENIES_IDEMPOTENCE = anyOf(
  /(\b(not|never)|n['’]t)\W+((be|to|an|have|need|meant|intended|expected|required|supposed|designed)\W+){0,4}idempotent/,
  /\bnon-?idempotent|\b(no|without) (idempotency|idempotence)(?![- ]key)|\bno idempotency[- ]keys? (is|are)/,
  /idempoten(t|cy|ce)\W+(is not|isn['’]t|no\b|false|none|(is )?out of scope)/,
  /(\b(no|not|never|without)|n['’]t) (\w+ )?de-?dup/,
  /\b(duplicates|repeats|retries) (are not|aren['’]t) (detected|prevented|merged|filtered|checked|rejected|refused)/,
);
const DESCRIBES_DUPLICATES = anyOf(
  /\b(each|every|always|twice|again|repeat\w*|retry\w*|identical|same|second|re-?sen\w+)\b[^;]{0,40}(?<!not |never |n['’]t )\b(creates?|makes?|adds?|appends?|records?|places?|gives?|yields?|produces?|stores?|results? in|is|counts? as) (a new|a fresh|another|a separate|a distinct|a second|its own|two)\b/,
  /(?<!\bno )\b(duplicates?|repeats?|repeated|identical)( \w+)? (are|is) (allowed|fine|expected|permitted|accepted|acceptable|ok|okay|intended|intentional)\b/,
  /(?<!not |never |n['’]t )\b(allows?|permits?) (duplicate|repeat)/,
  /\b(may|can) (be \w+ed|\w+ the same \w+) (twice|more than once)(?!.*(safe|without|same (effect|result)))/,
);
const FORBIDS_DUPLICATES =
  /\b(is|are|be) idempotent|(\b(not|never|no)\b|n['’]t).{0,30}(duplicate|\bsecond)|\b(returns?|gives?|answers?)( with)? the (first|same|existing|original)|\bno (further |other )?effect|\bchanges? nothing/i;

/** Whether these sentences of a Spec say that a repeat takes effect again. */
export function allowsRepeats(sentences: string[]): boolean {
  const says = (pattern: RegExp): boolean => sentences.some((sentence) => pattern.test(sentence));
  return says(DENIES_IDEMPOTENCE) || (says(DESCRIBES_DUPLICATES) && !says(FORBIDS_DUPLICATES));
}

/** The header that they name for an idempotency key, unless they rule one out. */
export const keyHeaderIn = (sentences: string[]): string | null =>
  sentences
    .filter(
      (sentence) =>
        !/\b(no|ignores?) \W?(x-)?idempotency|not (support|read|honou?r)|out of scope|ignored/i.test(sentence),
    )
    .map((sentence) => /\b(x-)?idempotency[- ]key\b/i.exec(sentence)?.[0].replace(" ", "-"))
    .find(Boolean) ?? null;
