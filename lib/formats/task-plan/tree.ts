import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument } from "yaml";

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

export const DEEPEST = 50;
export const TOO_DEEP = `It is nested more than ${DEEPEST} levels deep.`;

/** Aliases can make a short file stand for a huge one. */
export const MOST_ENTRIES = 200_000;
export const TOO_MANY = `The file has more than ${MOST_ENTRIES.toLocaleString("en")} entries.`;

const PLAINER: Record<string, string> = {
  MULTIPLE_DOCS: "The file holds more than one YAML document.",
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

/** Aliases share their anchor's tree, so that nesting them multiplies nothing. */
export function yamlTree(text: string, firstLine = 1): Tree {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const lineAt = (offset: number): number =>
    lineCounter.linePos(Math.min(offset, text.length - 1)).line + firstLine - 1;
  const [error] = errors;
  if (error) {
    const line = lineAt(error.pos[0]);
    const hint = /[:-]\u00A0|^ *\u00A0/.test(text.split("\n")[line - firstLine] ?? "")
      ? " The line has a no-break space where YAML needs a plain one."
      : "";
    throw new Malformed(line, PLAINER[error.code] ?? `The YAML is broken: ${error.message}.${hint}`);
  }
  const anchors = new Map<string, Tree["value"]>();
  let mergedEntries = 0;

  function mapOf(pairs: { key: ParsedNode; value: ParsedNode | null }[], depth: number): Map<string, Tree> {
    const own = new Map<string, Tree>();
    for (const { key, value } of pairs) {
      const [name, line] = [isScalar(key) ? key.source : String(key), lineAt(key.range[0])];
      if (own.has(name)) throw new Malformed(line, `The key "${name}" is given twice.`);
      own.set(name, { line, value: contentOf(value, depth + 1) });
    }
    const merged = own.get("<<");
    own.delete("<<");
    for (const { line, value } of merged ? (Array.isArray(merged.value) ? merged.value : [merged]) : []) {
      if (!(value instanceof Map)) throw new Malformed(line, "Only a map can be merged with <<.");
      mergedEntries += value.size;
      if (mergedEntries > MOST_ENTRIES) throw new Malformed(line, TOO_MANY);
      for (const [name, tree] of value) if (!own.has(name)) own.set(name, tree);
    }
    return own;
  }

  function contentOf(node: ParsedNode | null, depth: number): Tree["value"] {
    if (!node) return null;
    if (depth > DEEPEST) throw new Malformed(lineAt(node.range[0]), TOO_DEEP);
    if (isAlias(node)) {
      const known = anchors.get(node.source);
      if (known !== undefined) return known;
      throw new Malformed(lineAt(node.range[0]), `The alias *${node.source} has no finished anchor before it.`);
    }
    let value: Tree["value"] = null;
    if (isMap(node)) value = mapOf(node.items, depth);
    else if (isSeq(node))
      value = node.items.map((item) => ({
        line: lineAt((item.range ?? node.range)[0]),
        value: contentOf(item, depth + 1),
      }));
    else if (node.value !== null) value = node.source;
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  return { line: contents ? lineAt(contents.range[0]) : firstLine, value: contentOf(contents, 0) };
}
