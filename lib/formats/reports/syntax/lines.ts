import { LONGEST_VALUE } from "../limits";
import type { Parser } from "./parser";

export interface LineReader<T> {
  /** Of a long line, only the start. */
  line(text: string): void;
  /** Gets what follows the last line end. */
  end(rest: string): T;
}

export function lineParser<T>(reader: LineReader<T>): Parser<T> {
  let start = "";
  let isAfterReturn = false;
  const joined = (more: string): string =>
    (start.length < LONGEST_VALUE ? start + more : start).slice(0, LONGEST_VALUE);
  return {
    write(text) {
      const lines = text
        .slice(isAfterReturn && text.startsWith("\n") ? 1 : 0)
        .split(text.includes("\r") ? /\r\n?|\n/ : "\n");
      if (text) isAfterReturn = text.endsWith("\r");
      const rest = lines.pop() ?? "";
      for (const line of lines) {
        reader.line(joined(line));
        start = "";
      }
      start = joined(rest);
    },
    end: () => reader.end(start),
  };
}
