import type { Builder } from "./builder";
import { giveUp, type Lines } from "./lines";
import { isNothing, plainText, unquoted } from "./scalars";

const TOKEN =
  / *("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'|[[\]{},]|(?![ "'])(?:[^ [\]{},:]|:(?=[^ [\]{},])| +(?=[^ [\]{},:#]))+)/y;
const KEY = / *(?:([A-Za-z_][\w-]{0,99}): |"([\w-]{1,100})":)/y;
const CLOSER = / *([\]}])/y;
const LINE_END = / *$| +#/y;

/** A list in brackets or a map in braces. It may run over several lines, but no scalar in it may. */
export function readFlow<Value, List extends Value, Dictionary extends Value>(
  lines: Lines,
  first: string,
  place: { outer: number; depth: number },
  builder: Builder<Value, List, Dictionary>,
): Value | string {
  let [text, at, isLastLine] = [first, 0, false];

  function match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(text);
  }

  /** Only the last bracket may stand as far left as the key. */
  function nextLine(): void {
    const indent = isLastLine ? giveUp() : lines.seek();
    [text, at, isLastLine] = [lines.take(), 0, indent <= place.outer];
    if (isLastLine && (indent < place.outer || !/^ *[\]}]$/.test(text))) giveUp();
  }

  function take(pattern: RegExp): string | null {
    if (match(LINE_END)) nextLine();
    const found = match(pattern);
    if (found) at = pattern.lastIndex;
    return found && (found[1] ?? found[2] ?? null);
  }

  function each(closer: string, read: (line: number) => void): void {
    let mark = take(CLOSER);
    while (mark === null) {
      read(lines.at);
      mark = take(TOKEN) ?? giveUp();
      if (mark === ",") mark = take(CLOSER);
    }
    if (mark !== closer) giveUp();
  }

  function value(depth: number): Value | string {
    const token = (depth <= builder.deepest && take(TOKEN)) || giveUp();
    if (token === "[") {
      const list = builder.list();
      each("]", (line) => builder.add(list, value(depth + 1), line));
      return list;
    }
    if (token === "{") {
      const map = builder.map();
      lines.traits.add("flow map");
      each("}", (line) => builder.set(map, take(KEY) ?? giveUp(), value(depth + 1), line));
      return map;
    }
    return /^["']/.test(token) ? unquoted(token) : builder.plain(plainText(token));
  }

  const whole = value(place.depth);
  return isNothing(text.slice(at)) ? whole : giveUp();
}
