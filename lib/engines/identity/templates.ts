import { groupBy, unique } from "../collections";
import { HOLE } from "./spellings";

/** What stands in each hole, or null if the text has another form. It takes one pass, whatever the template. */
export function valuesIn(text: string, template: string): string[] | null {
  const [first = "", ...rest] = template.split(HOLE);
  if (!text.startsWith(first)) return null;
  const values: string[] = [];
  let at = first.length;
  for (const [index, fixed] of rest.entries()) {
    // The spaces around an empty value have become one.
    const from = text[at - 1] === " " && fixed.startsWith(" ") ? at - 1 : at;
    const found =
      index < rest.length - 1 ? text.indexOf(fixed, from) : text.endsWith(fixed) ? text.length - fixed.length : -1;
    if (found < from) return null;
    values.push(text.slice(at, found));
    at = found + fixed.length;
  }
  return values;
}

/** Files each template under its longer fixed end, so that a text is tried only against those that start or end as it does. */
export function indexTemplates<T extends { text: string }>(templates: T[]): (text: string) => T[] {
  const byEnd = groupBy(templates, ({ text }) => {
    const [start, end] = [text.slice(0, text.indexOf(HOLE)), text.slice(text.lastIndexOf(HOLE) + 1)];
    return start.length >= end.length ? `^${start}` : `$${end}`;
  });
  const lengthsOf = (side: string): number[] =>
    unique([...byEnd.keys()].filter((key) => key[0] === side).map(({ length }) => length - 1));
  const [starts, ends] = [lengthsOf("^"), lengthsOf("$")];
  return (text) => [
    ...starts.flatMap((length) => (length <= text.length && byEnd.get(`^${text.slice(0, length)}`)) || []),
    ...ends.flatMap((length) => (length <= text.length && byEnd.get(`$${text.slice(-length)}`)) || []),
  ];
}
