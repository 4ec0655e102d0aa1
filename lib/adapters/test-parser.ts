import { createRequire } from "node:module";
import { join } from "node:path";
import type { Node, Parser, Tree } from "web-tree-sitter";
import { type Parsed, unreadable } from "@/lib/formats/problem";
import { slipAt } from "@/lib/formats/slips";
import { type Grammar, grammarsOf, testLanguageOf } from "@/lib/formats/test-code/files";
import type { Language, Span, TestFile } from "@/lib/formats/test-code/model";
import { readTestFile } from "@/lib/formats/test-code/read";
import type { SyntaxNode, SyntaxTree } from "@/lib/formats/test-code/syntax";
import { lineAt } from "@/lib/formats/text";
import { packageRoot } from "./package-root";

const MOST_CHARACTERS = 2_000_000;
const MOST_LEVELS = 2000;
/** The parser counts its offsets in bytes of UTF-16. */
const BYTES_PER_CHARACTER = 2;
export const TOO_SLOW = "Reading it took too long, which a great many syntax errors can cause.";
const TOO_DEEP = "It is nested too deeply.";
/** Valid TypeScript that its grammar does not know, and Vitest's mocks are full of. A name of the same length stands in. */
const IMPORT_TYPE = /import(?<=(?:typeof\s+|[<:]\s*)import)\((?:"[^"\n]*"|'[^'\n]*')\)/g;
/** Python's grammar does not know `args = *(a or b), c`, which many noxfiles have. Another operator stands in. */
const BARE_SPLAT = /(?<== )\*(?=\()/g;

type Library = typeof import("web-tree-sitter");

let library: Promise<Library> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();
/** Collecting one of these would run its finalizer in the ruined memory, and end the process. */
const crashed: Promise<Parser>[] = [];

async function loadParser(grammar: Grammar): Promise<Parser> {
  const load = createRequire(join(packageRoot(), "package.json"));
  if (!library) {
    const path = load.resolve("web-tree-sitter");
    // A copy of the library keeps one instance of its WebAssembly for good, so starting afresh takes a new copy.
    delete load.cache[path];
    const copy: Library = load(path);
    library = copy.Parser.init().then(() => copy);
  }
  const { Language: Grammars, Parser } = await library;
  return new Parser().setLanguage(
    await Grammars.load(load.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)),
  );
}

class CopiedNode implements SyntaxNode {
  children: SyntaxNode[] = [];

  constructor(
    private readonly source: string,
    readonly parent: SyntaxNode | null,
    readonly type: string,
    readonly field: string | null,
    readonly isNamed: boolean,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }
}

/** One pass of a cursor costs less than asking the parser for nodes one by one, and lets its tree be freed at once. */
function copyTree(tree: Tree, text: string): Parsed<SyntaxTree> {
  const cursor = tree.walk();
  const comments: Span[] = [];
  const copy = (parent: SyntaxNode | null): SyntaxNode => {
    const { nodeType, currentFieldName, nodeIsNamed, startIndex, endIndex } = cursor;
    const node = new CopiedNode(text, parent, nodeType, currentFieldName, nodeIsNamed, startIndex, endIndex);
    if (nodeType.endsWith("comment"))
      comments.push({ start: startIndex, end: startIndex + node.text.trimEnd().length });
    else parent?.children.push(node);
    return node;
  };
  const root = copy(null);
  let depth = 0;
  for (let node: SyntaxNode | null = root; node && depth <= MOST_LEVELS; ) {
    if (cursor.gotoFirstChild()) {
      node = copy(node);
      depth++;
      continue;
    }
    for (; node && !cursor.gotoNextSibling(); depth--) node = cursor.gotoParent() ? node.parent : null;
    if (node) node = copy(node.parent);
  }
  cursor.delete();
  return depth > MOST_LEVELS ? unreadable(0, TOO_DEEP) : { ok: true, value: { text, root, comments } };
}

function firstErrorLine(root: Node): number {
  let node = root;
  for (let next: Node | undefined = root; next; next = node.children.find(({ hasError }) => hasError)) node = next;
  return node.startPosition.row + 1;
}

/** Recovering from error upon error can take minutes. Both clocks must pass the limit, so that a busy machine is no cause. */
function deadlineFor({ length }: string): () => boolean {
  const limitMs = 3000 + length / 100;
  const [startedAt, used] = [performance.now(), process.cpuUsage()];
  return () => performance.now() - startedAt > limitMs && process.cpuUsage(used).user / 1000 > limitMs;
}

function withStandIns(grammar: Grammar, text: string): string {
  if (grammar === "python") return text.replace(BARE_SPLAT, "~");
  return /^(?:typescript|tsx)$/.test(grammar) ? text.replace(IMPORT_TYPE, ({ length }) => "_".repeat(length)) : text;
}

function parseWith(parser: Parser, grammar: Grammar, text: string): Parsed<SyntaxTree> {
  const source = withStandIns(grammar, text);
  const isOverdue = deadlineFor(text);
  let reached = 0;
  const tree = parser.parse(source, null, {
    progressCallback({ currentOffset }) {
      reached = currentOffset / BYTES_PER_CHARACTER;
      return isOverdue();
    },
  });
  if (!tree) {
    parser.reset();
    return unreadable(lineAt(text, reached), TOO_SLOW);
  }
  try {
    if (!tree.rootNode.hasError) return copyTree(tree, text);
    const line = firstErrorLine(tree.rootNode);
    return unreadable(line, `It has a syntax error, or syntax that Winnow does not know.${slipAt(text, line)}`);
  } finally {
    tree.delete();
  }
}

async function parseAs(grammar: Grammar, text: string): Promise<Parsed<SyntaxTree>> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  if (parsers.get(grammar) !== loading) return parseAs(grammar, text);
  try {
    return parseWith(parser, grammar, text);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // Thousands of open brackets overflow the parser's stack into its other memory, and every later file would fail.
    library = undefined;
    crashed.push(...parsers.values());
    parsers.clear();
    return unreadable(0, TOO_DEEP);
  }
}

async function treeOf(path: string, text: string, language: Language): Promise<Parsed<SyntaxTree>> {
  let parsed: Parsed<SyntaxTree> = unreadable(0, "It is over the limit of two million characters.");
  for (const grammar of text.length > MOST_CHARACTERS ? [] : grammarsOf(path, language)) {
    parsed = await parseAs(grammar, text);
    if (parsed.ok || parsed.problems[0]?.message === TOO_SLOW) break;
  }
  return parsed;
}

/** Gives what `read` makes of a file's tree. This is work for the engine thread. */
export async function parseCode<Result>(
  path: string,
  text: string,
  language: Language | null,
  read: (language: Language, tree: SyntaxTree, path: string) => Result,
): Promise<Parsed<Result>> {
  if (!language)
    return unreadable(0, "It is not named like a test file in JavaScript, TypeScript, Python, Go or Java.");
  const parsed = await treeOf(path, text, language);
  if (!parsed.ok) return parsed;
  try {
    return { ok: true, value: read(language, parsed.value, path) };
  } catch (error) {
    if (error instanceof RangeError) return unreadable(0, TOO_DEEP);
    throw error;
  }
}

/** The model's offsets are into `text` as given, with or without its byte order mark. */
export const parseTestFile = (path: string, text: string): Promise<Parsed<TestFile>> =>
  parseCode(path, text, testLanguageOf(path), readTestFile);
