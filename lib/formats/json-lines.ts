import { DEEPEST, isTooDeep } from "./nesting";
import { messageOf } from "./problem";

export interface JsonLinesVisitor {
  /** A sticky pattern for whole lines that are known to be valid and of no interest. They are not parsed. */
  skip?: RegExp;
  value(value: unknown, line: number): void;
  broken(cause: string, line: number): void;
}

/** Visits each JSON value in a log. Blank lines are skipped, and a line may hold several objects run together. */
export function visitJsonLines(text: string, visitor: JsonLinesVisitor): void {
  const { skip } = visitor;
  for (let line = 1, start = 0, end = 0; start < text.length; line++, start = end) {
    end = text.indexOf("\n", start) + 1 || text.length;
    if (skip) skip.lastIndex = start;
    if (skip?.test(text)) continue;
    const trimmed = text.slice(start, end).trim();
    if (trimmed === "") continue;
    const whole = tryParse(trimmed);
    if ("value" in whole) {
      visitor.value(whole.value, line);
      continue;
    }
    for (const result of splitObjects(trimmed).map(tryParse)) {
      if ("value" in result) visitor.value(result.value, line);
      else visitor.broken(result.cause, line);
    }
  }
}

/** A log has millions of short lines, and none of those can overflow a stack. */
const mayBeTooDeep = ({ length }: string): boolean => length > 1000;

function tryParse(text: string): { value: unknown } | { cause: string } {
  try {
    const value: unknown = JSON.parse(text);
    return mayBeTooDeep(text) && isTooDeep(value)
      ? { cause: `it is nested more than ${DEEPEST} levels deep` }
      : { value };
  } catch (error) {
    return { cause: messageOf(error) };
  }
}

function splitObjects(line: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (inString) {
      if (character === "\\") at++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) {
      pieces.push(line.slice(start, at + 1).trim());
      start = at + 1;
    }
  }
  return start < line.length ? [...pieces, line.slice(start)] : pieces;
}
