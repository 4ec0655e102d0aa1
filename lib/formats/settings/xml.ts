import { type Parsed, unreadable } from "../problem";
import { UnreadableReport } from "../reports/limits";
import { XmlParser } from "../reports/syntax/xml";
import { type Entry, entryOf } from "./entry";

/** Elements and their text. Attributes are left out. */
export function readXmlEntries(text: string): Parsed<Entry[]> {
  const root = entryOf("", 1);
  const open = [root];
  // The parser keeps the text of one element at a time, so it must be asked only for those that hold no other.
  const isLeaf = [
    ...text.replace(/<!--[\s\S]*?-->|<!\[CDATA\[[\s\S]*?\]\]>/g, "").matchAll(/<[^\s/?!<][^<]*(?=<(\/)?)/g),
  ];
  let [line, opened] = [0, 0];
  const parser = new XmlParser({
    open(name) {
      const entry = entryOf(name, line);
      open.at(-1)?.children.push(entry);
      open.push(entry);
      return isLeaf[opened++]?.[1] !== undefined;
    },
    close(_, content) {
      const entry = open.pop();
      if (entry?.children.length === 0) entry.value = content.trim();
    },
  });
  try {
    let held = "";
    for (const piece of text.split("\n")) {
      line++;
      held += `${piece}\n`;
      // The parser reads an unfinished tag again with each piece.
      if (!piece.includes(">")) continue;
      parser.write(held);
      held = "";
    }
    parser.write(held);
    parser.end();
  } catch (error) {
    if (error instanceof UnreadableReport) return unreadable(line, error.message);
    throw error;
  }
  return { ok: true, value: root.children };
}
