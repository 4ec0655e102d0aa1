import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter } from "yaml";
import { type Parsed, unreadable } from "../problem";
import { causeOf, parseYaml } from "../yaml-document";
import { type Entry, entryOf } from "./entry";

export function readYamlEntries(text: string): Parsed<Entry[]> {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseYaml(text, { lineCounter, uniqueKeys: false, schema: "failsafe" });
  const [error] = errors;
  if (error) return unreadable(lineCounter.linePos(error.pos[0]).line, causeOf(error).replace("The YAML", "It"));

  const anchors = new Map<string, string | Entry[]>();
  const lineOf = (node: unknown): number => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  const contentOf = (node: unknown): string | Entry[] => {
    const content = isAlias(node) ? (anchors.get(node.source) ?? "") : ownContentOf(node);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, content);
    return content;
  };
  const ownContentOf = (node: unknown): string | Entry[] => {
    if (isScalar(node)) return String(node.value ?? "");
    if (isSeq(node)) return node.items.map((item) => entryOf("", lineOf(item), contentOf(item)));
    return (isMap(node) ? node.items : []).flatMap(({ key, value }) => {
      const entry = entryOf(String(key), lineOf(key), contentOf(value));
      if (entry.key !== "<<") return entry;
      return entry.children.flatMap((merged) => (merged.key ? merged : merged.children));
    });
  };
  return { ok: true, value: entryOf("", 1, contentOf(contents)).children };
}
