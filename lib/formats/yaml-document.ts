import {
  Composer,
  type CST,
  type Document,
  type DocumentOptions,
  type ErrorCode,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type ParsedNode,
  type ParseOptions,
  Parser,
  parseDocument,
  type SchemaOptions,
  type YAMLError,
  YAMLParseError,
} from "yaml";
import { DEEPEST, TOO_DEEP } from "./nesting";
import { untraced } from "./untraced";

type Options = ParseOptions & DocumentOptions & SchemaOptions;

/** Aliases can make a short file stand for a huge one. */
export const MOST_ENTRIES = 200_000;
export const TOO_MANY = `The file has more than ${MOST_ENTRIES.toLocaleString("en")} entries.`;
/** The library looks through all aliases to resolve each one. */
const ENTRIES_AN_ALIAS = 20;
const CHARACTERS_AN_ENTRY = 40;

const faultAt = (offset: number, code: ErrorCode, message: string): YAMLParseError =>
  new YAMLParseError([offset, offset + 1], code, message);

/** Our own faults are whole sentences, and the library's are not. */
export const causeOf = ({ message }: YAMLError): string =>
  message.endsWith(".") ? message : `The YAML is broken: ${message}.`;

/** The library recurses until the stack is full, and V8 aborts the process if it must compile a pattern just then. */
function* shallowTokens(text: string, { lineCounter }: Options): Generator<CST.Token> {
  const parser = new Parser(lineCounter?.addNewLine);
  lineCounter?.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > 2 * DEEPEST) throw faultAt(parser.offset, "RESOURCE_EXHAUSTION", TOO_DEEP);
  }
  yield* parser.end();
}

/** Of a node with its aliases written out. */
interface Extent {
  entries: number;
  levels: number;
}

/** Throws unless the document is safe to expand. The library's own check of keys compares every pair. */
function checkExtent({ contents }: Document.Parsed, { uniqueKeys = true }: Options): void {
  const anchors = new Map<string, Extent>();
  let aliased = 0;

  function partsOf(node: ParsedNode): (ParsedNode | null)[] {
    if (!isMap(node)) return "items" in node ? node.items : [];
    const keys = new Set<unknown>();
    for (const { key } of uniqueKeys ? node.items : []) {
      if (!isScalar(key)) continue;
      if (keys.has(key.value)) throw faultAt(key.range[0], "DUPLICATE_KEY", `The key "${key.source}" is given twice.`);
      keys.add(key.value);
    }
    return node.items.flatMap(({ key, value }) => [key, value]);
  }

  function extentOf(node: ParsedNode | null, depth: number): Extent {
    if (!node) return { entries: 1, levels: 0 };
    const [offset, end] = node.range;
    let extent: Extent | undefined = {
      entries: isScalar(node) ? 1 + (end - offset) / CHARACTERS_AN_ENTRY : 1,
      levels: 0,
    };
    if (isAlias(node)) {
      extent = anchors.get(node.source);
      if (!extent) throw faultAt(offset, "BAD_ALIAS", `The alias *${node.source} has no finished anchor before it.`);
      extent = { ...extent, entries: extent.entries + ENTRIES_AN_ALIAS };
      aliased += extent.entries;
      if (aliased > MOST_ENTRIES) throw faultAt(offset, "RESOURCE_EXHAUSTION", TOO_MANY);
    }
    if (depth + extent.levels > DEEPEST) throw faultAt(offset, "RESOURCE_EXHAUSTION", TOO_DEEP);
    if (node.anchor) anchors.delete(node.anchor);
    for (const part of partsOf(node)) {
      const { entries, levels } = extentOf(part, depth + 1);
      extent.entries += entries;
      extent.levels = Math.max(extent.levels, levels + 1);
    }
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }

  extentOf(contents, 0);
}

/** Every document of a text, and at least one. Those with no `errors` are safe to expand, with `NO_ALIAS_LIMIT`. */
export function parseYamlStream(text: string, options: Options = {}): [Document.Parsed, ...Document.Parsed[]] {
  // With the core schema alone, no tag or directive can make anything but maps, lists and plain values.
  const plain = { schema: "core", resolveKnownTags: false };
  const composer = new Composer({ ...plain, ...options, uniqueKeys: false, logLevel: "error" });
  try {
    const documents = untraced(() => [...composer.compose(shallowTokens(text, options), true, text.length)]);
    for (const document of documents) if (document.errors.length === 0) checkExtent(document, options);
    return documents as [Document.Parsed];
  } catch (error) {
    if (!(error instanceof YAMLParseError)) throw error;
    return [Object.assign(parseDocument(""), { errors: [error] })];
  }
}

export function parseYaml(text: string, options: Options = {}): Document.Parsed {
  const [document, second] = parseYamlStream(text, options);
  if (second)
    document.errors.push(faultAt(second.range[0], "MULTIPLE_DOCS", "The file holds more than one YAML document."));
  return document;
}

/** The library's own limit would refuse an anchor that is used a hundred times. */
export const NO_ALIAS_LIMIT = { maxAliasCount: -1 };
