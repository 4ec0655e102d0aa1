import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode } from "yaml";
import { slipAt } from "../slips";
import { causeOf, parseYaml } from "../yaml-document";

/** A document with its lines. A scalar stays text, so that a commit such as 1234e56 does not become a number. */
export interface Tree {
  /** For a map's value, the line of its key. */
  line: number;
  value: string | null | Tree[] | Map<string, Tree>;
}

export class Malformed extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** Aliases share their anchor's tree, so that nesting them multiplies nothing. */
export function yamlTree(text: string, firstLine = 1): Tree {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseYaml(text, { lineCounter, uniqueKeys: false });
  const lineAt = (offset: number): number =>
    lineCounter.linePos(Math.min(offset, text.length - 1)).line + firstLine - 1;
  const [error] = errors;
  if (error) {
    const line = lineAt(error.pos[0]);
    throw new Malformed(line, causeOf(error) + slipAt(text, line - firstLine + 1));
  }
  const anchors = new Map<string, Tree["value"]>();

  function mapOf(pairs: { key: ParsedNode; value: ParsedNode | null }[]): Map<string, Tree> {
    const own = new Map<string, Tree>();
    for (const { key, value } of pairs) {
      const [name, line] = [isScalar(key) ? key.source : String(key), lineAt(key.range[0])];
      if (own.has(name)) throw new Malformed(line, `The key "${name}" is given twice.`);
      own.set(name, { line, value: contentOf(value) });
    }
    const merged = own.get("<<");
    own.delete("<<");
    for (const { line, value } of merged ? (Array.isArray(merged.value) ? merged.value : [merged]) : []) {
      if (!(value instanceof Map)) throw new Malformed(line, "Only a map can be merged with <<.");
      for (const [name, tree] of value) if (!own.has(name)) own.set(name, tree);
    }
    return own;
  }

  function contentOf(node: ParsedNode | null): Tree["value"] {
    if (!node) return null;
    if (isAlias(node)) return anchors.get(node.source) ?? null;
    let value: Tree["value"] = null;
    if (isMap(node)) value = mapOf(node.items);
    else if (isSeq(node))
      value = node.items.map((item) => ({
        line: lineAt((item.range ?? node.range)[0]),
        value: contentOf(item),
      }));
    else if (node.value !== null) value = node.source;
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  return { line: contents ? lineAt(contents.range[0]) : firstLine, value: contentOf(contents) };
}
