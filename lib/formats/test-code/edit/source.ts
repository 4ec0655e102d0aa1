import { covers, type Language, type Span } from "../model";

const LONG_STRING: Record<Language, RegExp> = {
  javascript: /`(?:\\.|[^`\\])*`/gs,
  python: /""".*?"""|'''.*?'''/gs,
  go: /`[^`]*`/g,
  java: /""".*?"""/gs,
};

/** Every word that could be a name, in strings and comments too. */
export const namesIn = (code: string): string[] => code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];

/** Moves each line but the first from one indentation to another. Lines that start inside `strings` stay. */
const shifted = (code: string, from: string, to: string, strings: Span[]): string =>
  code.replace(/\n([ \t]*)(?=\S)/g, (line, indent: string, at: number) =>
    !indent.startsWith(from) || strings.some((span) => covers(span, at)) ? line : `\n${to}${indent.slice(from.length)}`,
  );

/** Someone's test, ready to stand at an indentation, whether or not its first line was copied with its own. */
export function fitted(source: string, language: Language, indent: string, lineEnd: string): string {
  const lines = source
    .replace(/^\uFEFF?(?:[ \t]*\r?\n)*/, "")
    .trimEnd()
    .split(/\r?\n/);
  const indentOf = (line = ""): string => /^[ \t]*/.exec(line)?.[0] ?? "";
  const level = language === "python" ? lines.find((line) => /^\s*(?:async )?def /.test(line)) : lines.at(-1);
  const code = lines.join(lineEnd).trimStart();
  const strings = [...code.matchAll(LONG_STRING[language])].map(({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }));
  return shifted(code, indentOf(lines[0]) || indentOf(level), indent, strings);
}
