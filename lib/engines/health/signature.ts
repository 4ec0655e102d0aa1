import { oneLine, shorten } from "@/lib/formats/text";

const LONGEST_SIGNATURE = 200;

/** What differs from one occurrence of a failure to the next. */
const INCIDENTAL: [RegExp, string][] = [
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, "<id>"],
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?/g, "<time>"],
  [/(?:\/private)?\/(?:tmp|var\/folders)\/[^\s"':]+/g, "<temp>"],
  [/\b0x[0-9a-f]+\b|\b(?=[a-f]*\d)[0-9a-f]{7,}\b/gi, "<id>"],
  [/(?<![A-Za-z\d])\d+(?:[.,]\d+)*/g, "<n>"],
];

/** Lines with which runners open every failure. */
const PREAMBLE = /^(?:=== (?:RUN|CONT|PAUSE|NAME)|--- FAIL|Traceback \(most recent|(?:Test )?failed\.?$|Error:?$)/i;

/** The first line of a failure's message that says anything, without its numbers, ids and times. */
export function signatureOf(message: string): string {
  const lines = message.split("\n", 20).map((line) => line.trim());
  const first = lines.find((line) => line !== "" && !PREAMBLE.test(line)) ?? lines.find(Boolean) ?? "";
  const general = INCIDENTAL.reduce((text, [pattern, word]) => text.replace(pattern, word), first.slice(0, 1000));
  return shorten(oneLine(general), LONGEST_SIGNATURE);
}

const ASSERTION_WORDS =
  /(?<!\S)\S*assert\S*|<n>|\b(?:error|expect(?:ed)?|received|actual|got|want|values?|to|be|is|was|but|not|strictly|deep(?:ly)?|equal(?:ity)?|to(?:Be|(?:Strict)?Equal)|object|true|false|failed|left|right)\b/gi;

/** False for one that only says that two values differ, as any two failed assertions do. */
export const namesACause = (signature: string): boolean => /\p{L}/u.test(signature.replace(ASSERTION_WORDS, ""));
