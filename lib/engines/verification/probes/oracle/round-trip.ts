import type { Outcome } from "../model";
import { recordsIn } from "./records";

/** A digit follows the token, which tells the marked input from others that were only made new. */
const START = "0";
const END = "zq";

/** Puts text between two marks, by which it is found again. An address stays an address. */
export function marked(text: string, token: string, good: unknown): string {
  const [, scheme = ""] = /^(https?:\/\/[^/]+)/.exec(String(good)) ?? [];
  return `${scheme && `${scheme}/`}${token}${START}${text}${END}${/^[^@\s]+(@[^@\s]+)$/.exec(String(good))?.[1] ?? ""}`;
}

function stringsIn({ reply: { json }, text }: Outcome): string[] {
  if (json === undefined) return text.split("\n");
  const values = [json, ...recordsIn(json).flatMap(Object.values)].flat();
  return values.filter((value) => typeof value === "string");
}

/** What stands after the first mark, wherever the outcome shows it. `isWhole` if the second mark is there too. */
export function echoesOf(outcome: Outcome, token: string): { text: string; isWhole: boolean }[] {
  return stringsIn(outcome).flatMap((text) =>
    text
      .split(new RegExp(token + START, "i"))
      .slice(1)
      .map((rest) => {
        const end = rest.toLowerCase().indexOf(END);
        return { text: end < 0 ? rest : rest.slice(0, end), isWhole: end >= 0 };
      }),
  );
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

export const withoutEntities = (text: string): string =>
  text.replace(/&(?:#(x[\da-f]{1,4}|\d{1,5})|(\w{2,4}));/gi, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name ?? ""] ?? whole),
  );

/** Pages, CSV and quoted output each escape text in their own way, which changes nothing. */
export const unescaped = (text: string): string => withoutEntities(text).replaceAll("\\", "").replaceAll('""', '"');

export function isPage({ kind, headers, text }: Outcome): boolean {
  const type = headers["content-type"];
  return kind === "http" && (type ? /html/i.test(type) : /^\s*</.test(text));
}
