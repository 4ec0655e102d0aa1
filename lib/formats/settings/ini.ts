import { type Entry, entryOf } from "./entry";

/** As Python's configparser reads it: keys have no case, and an indented line carries on the value above as its next item. */
export function readIniEntries(text: string): Entry[] {
  const top: Entry[] = [];
  let section = top;
  let open: { items: Entry[]; indent: number } | null = null;
  for (const [index, whole] of text.split("\n").entries()) {
    const [content, line] = [whole.replace(/\s#.*/, "").trim(), index + 1];
    if (!content || /^[#;]/.test(content)) continue;
    const indent = whole.search(/\S/);
    const [, heading] = /^\[(.*)\]$/.exec(content) ?? [];
    const [, key, value] = /^([^=:]+)[=:](.*)$/.exec(content) ?? [];
    if (open && indent > open.indent) {
      const last = open.items.at(-1);
      if (last?.value?.endsWith("\\")) last.value = `${last.value.slice(0, -1)} ${content}`;
      else open.items.push(entryOf("", line, content));
    } else if (heading) {
      [section, open] = [[], null];
      top.push(entryOf(heading, line, section));
    } else if (key) {
      open = { items: value ? [entryOf("", line, value.trim())] : [], indent };
      section.push(entryOf(key.trim().toLowerCase(), line, open.items));
    }
  }
  return top;
}
