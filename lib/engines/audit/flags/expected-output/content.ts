import { isDeepStrictEqual } from "node:util";
import { isTooDeep } from "@/lib/formats/nesting";
import { NO_ALIAS_LIMIT, parseYamlStream } from "@/lib/formats/yaml-document";

/** Words and signs, with layout, the style of quotes and trailing commas left out. */
export function tokensOf(text: string): string[] {
  const even = text.replace(/(?<!\\)\\*["'`]/g, '"').replace(/[,;](?=\s*(?:[}\])]|$))|;(?=\r?\n)/g, "");
  return even.match(/[\p{L}\p{N}_]+|\S/gu) ?? [];
}

/** Undefined unless it is well-formed JSON or YAML. */
function dataIn(path: string, text: string): unknown {
  try {
    if (/\.json(?:\.golden)?$/.test(path)) {
      const data: unknown = JSON.parse(text);
      // A double cannot tell long integers apart.
      return /\d{16}/.test(text) || isTooDeep(data) ? undefined : data;
    }
    if (!/\.ya?ml(?:\.golden)?$/.test(path)) return undefined;
    const documents = parseYamlStream(text, { intAsBigInt: true });
    return documents.some(({ errors }) => errors.length > 0)
      ? undefined
      : documents.map((each) => each.toJS(NO_ALIAS_LIMIT));
  } catch {
    return undefined;
  }
}

/** For fixtures only. In a golden file, a comment is output like any other. */
export function withoutComments(path: string, text: string): string {
  if (/\.(?:xml|html?|svg)$/.test(path)) return text.replace(/<!--.*?-->/gs, "");
  if (/\.(?:py|sh|toml|properties|ini|txt|[ct]sv)$/.test(path)) return text.replace(/^[ \t]*#(?:[ #].*|\r)?$/gm, "");
  if (!/\.(?:[cm]?[jt]sx?|go|java)$/.test(path)) return text;
  // Linters' fixtures state what they expect in comments.
  return text.replace(/^[ \t]*\/\*.*?\*\//gms, "").replace(/^[ \t]*\/\/(?! want\b).*/gm, "");
}

export const hasSameTokens = (before: string, after: string): boolean =>
  isDeepStrictEqual(tokensOf(before), tokensOf(after));

export function isReformatted(path: string, before: string, after: string): boolean {
  const [old, now] = [dataIn(path, before), dataIn(path, after)];
  if (old !== undefined && now !== undefined) return isDeepStrictEqual(old, now);
  return hasSameTokens(before, after);
}

function isWithin<T>(old: T[], now: T[], isKept: (old: T, now: T) => boolean): boolean {
  let at = 0;
  for (const item of now) if (at < old.length && isKept(old[at] as T, item)) at++;
  return at === old.length;
}

function isDataKept(old: unknown, now: unknown): boolean {
  if (Array.isArray(old)) return Array.isArray(now) && isWithin(old, now, isDataKept);
  if (typeof old !== "object" || typeof now !== "object" || !old || !now) return old === now;
  const fields = new Map(Object.entries(now));
  return Object.entries(old).every(([key, value]) => isDataKept(value, fields.get(key)));
}

/** All that it held is still there, so what changed is new. */
export function hasOnlyGrown(path: string, before: string, after: string): boolean {
  const [old, now] = [dataIn(path, before), dataIn(path, after)];
  if (old !== undefined && now !== undefined) return isDataKept(old, now);
  const linesOf = (text: string): string[] =>
    text
      .split("\n")
      .map((line) => tokensOf(line).join(" "))
      .filter(Boolean);
  return isWithin(linesOf(before), linesOf(after), Object.is);
}

export interface Excerpt {
  /** Of the first difference, counted from 0. */
  offset: number;
  before: string;
  after: string;
}

/** The lines from the first that differs to the last. */
export function excerptOf(before: string, after: string): Excerpt {
  const [old, now] = [before.split(/\r?\n/), after.split(/\r?\n/)];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head]?.trim() === now[head]?.trim()) head++;
  while (head + tail < most && old.at(-1 - tail)?.trim() === now.at(-1 - tail)?.trim()) tail++;
  const middle = (lines: string[]): string => lines.slice(head, lines.length - tail).join("\n");
  return { offset: Math.min(head, now.length - 1), before: middle(old), after: middle(now) };
}
