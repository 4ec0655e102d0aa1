import type { Block } from "./model";

export type Title = Pick<Block, "title" | "pattern">;

/** Fixed text, or the code of a value that is known only when the test runs. */
export type Piece = string | { hole: string };

const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|\r?\n|(.))/gis;
const CONTROLS: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", 0: "\0" };

export const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, braced?: string, unit?: string, byte?: string, character = "") => {
    const code = braced ?? unit ?? byte;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (CONTROLS[character] ?? character);
  });

export const holeFor = (code: string): Piece => ({ hole: `\${${code.replace(/\s+/g, " ")}}` });

/** Makes a hole of each placeholder in a format. `placeholder` must have one group, around all of it. */
export const withPlaceholders = (pieces: Piece[], placeholder: RegExp): Piece[] =>
  pieces.flatMap((piece) =>
    typeof piece === "string"
      ? piece.split(placeholder).map((part, index) => (index % 2 === 0 ? part : part === "%%" ? "%" : { hole: part }))
      : piece,
  );

export function titleOf(pieces: Piece[]): Title {
  const pattern = [""];
  for (const piece of pieces) {
    if (typeof piece === "string") pattern[pattern.length - 1] += piece;
    else pattern.push("");
  }
  const title = pieces.map((piece) => (typeof piece === "string" ? piece : piece.hole)).join("");
  return { title, pattern: pattern.length > 1 ? pattern : null };
}
