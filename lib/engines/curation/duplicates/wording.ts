const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");

const REWORDINGS: [RegExp, string][] = [
  [/\s+/g, " "],
  [/(?<=\w)['’]s\b/g, ""],
  [/\b(?:no|without an?|empty) (?:response )?body\b(?! (?:field|key))|\bbody is empty\b/gi, " empty-body "],
  [/\b(array|list),? (?:whose length is|(?:of|with) (?:an? )?length(?: of)?)/gi, "$1 of"],
  [/(?<=\d) (?:plus|(?=(?:higher|lower|greater|more|less|fewer) than\b))\b/gi, " offset-by "],
  [/\b(?:all|anything|everything) but\b/gi, "except"],
  [/(?<![\d,.])(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?(?!\d)/g, "$1$2$3$4"],
  [/(?<![\w-])([A-Z]\w*-[\w-]+|ETag|Location) header\b/g, "$1"],
  [/\berror (code|message)\b/gi, "error.$1"],
  [/\bexit(?:s|ed)?(?: with)?(?: (?:an? |exit )?(?:code|status))?(?: (?:is|of|equals))?:? (\d+)\b/gi, "exit-$1"],
  [/\bexactly (?=the |these )/gi, "only "],
  [/(?:\ban empty (?:JSON )?(?:list|array) )?\(?\[\]\)?/gi, " empty array "],
  [
    /\b(\d{3})\s*\(?(?:OK|Created|Accepted|No Content|Not Modified|Bad Request|Unauthorized|Forbidden|Not Found|Conflict|Gone|Unprocessable (?:Entity|Content)|Too Many Requests|Method Not Allowed|Internal Server Error|Service Unavailable)\b\)?/gi,
    "$1",
  ],
  [/(?:\bat most|\bup to|\bnot? more than|\b(?:a )?max(?:imum)?(?: of)?|<=|≤)\s*(?=-?\d)/gi, " ≤"],
  [/\b(\d+) or (?:fewer|less)\b/gi, " ≤$1"],
  [/(?:\bat least|\bno (?:fewer|less) than|\b(?:a )?min(?:imum)?(?: of)?|>=|≥)\s*(?=-?\d)/gi, " ≥"],
  [/\b(\d+) or more\b/gi, " ≥$1"],
  [/(?:\bmore than|\bgreater than|\bover|\babove|>)\s*(?=-?\d)/gi, " >"],
  [/(?:\bfewer than|\bless than|\bunder|\bbelow|<)\s*(?=-?\d)/gi, " <"],
  [/(?<!\bof )\b(?:an?\s+)?(?:JSON|an)\s+object\b/gi, " JSON-object "],
  [/\b(a|JSON|empty) list\b/gi, "$1 array"],
  [/n't\b|\bcannot\b/gi, " not"],
  [/\bwithout\b/gi, ", without"],
];
const SPELLED_NUMBER = new RegExp(String.raw`(?<![\w.-])(?:${NUMBERS.join("|")})(?![\w-]| of\b)`, "gi");
const QUOTED = /"([^"]*)"|`([^`]*)`|“([^“”]*)”|(?<![\p{L}\p{N}])'([^']*)'(?![\p{L}\p{N}])/gu;
const TOKEN = /\uE000\d+|[≤≥<>$€£-]?[\p{L}\p{N}_/]+(?:[./-][\p{L}\p{N}_]+)*%?|[!=]=|\{\}|[,;.():=<>≤≥[]/gu;

export interface Word {
  text: string;
  isQuoted: boolean;
}

/** Splits an `expected` text into words, with one spelling for each common way to say a thing. */
export function wordsOf(text: string): Word[] {
  const quotations: string[] = [];
  let rest = text.replace(QUOTED, (...[, ...groups]) => ` \uE000${quotations.push(groups.slice(0, 4).join("")) - 1} `);
  rest = rest.replace(SPELLED_NUMBER, (word) => String(NUMBERS.indexOf(word.toLowerCase())));
  for (const [pattern, wording] of REWORDINGS) rest = rest.replace(pattern, wording);
  return (rest.match(TOKEN) ?? []).map((token) => {
    const quotation = token.startsWith("\uE000") ? quotations[Number(token.slice(1))] : undefined;
    if (quotation !== undefined) return { text: quotation, isQuoted: true };
    const isIdentifier = /[_./\d]|[a-z][A-Z]/.test(token);
    return { text: isIdentifier ? token : token.toLowerCase(), isQuoted: false };
  });
}
