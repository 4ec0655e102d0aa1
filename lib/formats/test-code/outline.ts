import { createHash } from "node:crypto";
import { oneLine, shorten } from "../text";
import type { Block, CodeSuite, CodeTest, Mark, Span } from "./model";
import { type SyntaxNode, type SyntaxTree, spanOf, walk } from "./syntax";

/** What a block takes from the one around it. */
export type Surroundings = Pick<Block, "suite" | "skip" | "focus" | "isRepeated" | "isShared" | "obstacle">;

export const TOP_LEVEL: Surroundings = {
  suite: [],
  skip: null,
  focus: null,
  isRepeated: false,
  isShared: false,
  obstacle: null,
};

export const OBSTACLES = {
  loop: "It is one case of a loop, whose other cases would go with it.",
  shared: "A function defines it, and may do so for other suites too.",
  condition: "It is defined only under a condition.",
  expression: "It is part of a larger statement.",
  inherited: "Other classes may inherit it, and would lose it too.",
};

export const within = ({ suite, title, skip, focus, isRepeated, isShared, obstacle }: Block): Surroundings => ({
  suite: [...suite, title],
  skip,
  focus,
  isRepeated,
  isShared,
  obstacle,
});

/** Of several marks, one that always holds outranks one that may not. */
export const strongest = (...marks: (Mark | null | undefined)[]): Mark | null =>
  marks.find((mark) => mark && !mark.isConditional) ?? marks.find(Boolean) ?? null;

const LONGEST_REASON = 300;
const LAYOUT = new Set([";", ",", "(", ")", '"', "'", "`", "string_start", "string_end"]);

function fingerprintOf(body: SyntaxNode | undefined): string {
  const tokens: string[] = [];
  walk(body, (node) => void (node.children.length === 0 && !LAYOUT.has(node.type) && tokens.push(node.text)));
  return createHash("sha256").update(tokens.join("\0")).digest("hex").slice(0, 16);
}

export type BlockFacts = Pick<Block, "title"> & Partial<Omit<Block, keyof Span | "suite" | "line">>;

/** Collects a file's tests and suites, for the reader of each language. */
export class Outline {
  readonly tests: CodeTest[] = [];
  readonly suites: CodeSuite[] = [];
  private readonly text: string;
  private readonly commentStarts: Map<number, number>;
  private readonly commentEnds: Map<number, number>;
  private counted = { offset: 0, line: 1 };

  constructor({ text, comments }: SyntaxTree) {
    this.text = text;
    this.commentStarts = new Map(comments.map(({ start, end }) => [end, start]));
    this.commentEnds = new Map(comments.map(({ start, end }) => [start, end]));
  }

  /** `nameAt` is the offset whose line stands for the block. */
  block(code: Span, nameAt: number, around: Surroundings, facts: BlockFacts): Block {
    const span = { start: this.startWithComments(code.start), end: this.endWithComment(code.end) };
    const comment = oneLine(
      this.text.slice(span.start, code.start).replace(/^\s*(?:\/\/+|#+|\/?\*+\/?)|\*\/\s*$/gm, ""),
    );
    const explained = (mark: Mark | null | undefined): Mark | null =>
      mark ? { ...mark, reason: shorten(mark.reason ?? comment, LONGEST_REASON) || null } : null;
    return {
      ...span,
      suite: around.suite,
      title: facts.title,
      pattern: facts.pattern ?? null,
      displayName: facts.displayName ?? null,
      line: this.lineAt(nameAt),
      skip: strongest(explained(facts.skip), around.skip),
      focus: strongest(explained(facts.focus), around.focus),
      isRepeated: around.isRepeated || Boolean(facts.isRepeated),
      isShared: around.isShared,
      obstacle: around.obstacle ?? facts.obstacle ?? null,
    };
  }

  addTest(block: Block, body: SyntaxNode | undefined): void {
    const span = body ? spanOf(body) : { start: block.end, end: block.end };
    this.tests.push({ ...block, body: span, fingerprint: fingerprintOf(body) });
  }

  /** Keeps the suites in the order of the text, though a test turns out to be one only after its subtests. */
  addSuite(block: Block, whenEmpty: CodeSuite["whenEmpty"], inherits: string[] = []): void {
    const place = this.suites.findLastIndex(({ start }) => start < block.start) + 1;
    this.suites.splice(place, 0, { ...block, whenEmpty, inherits });
  }

  /** Takes in a comment that follows on the same line. */
  endWithComment(end: number): number {
    let next = end;
    while (this.text[next] === " " || this.text[next] === "\t") next++;
    return this.commentEnds.get(next) ?? end;
  }

  private startWithComments(start: number): number {
    const lineStart = this.text.lastIndexOf("\n", start - 1) + 1;
    if (lineStart === 0 || this.text.slice(lineStart, start).trim()) return start;
    let above = lineStart - 1;
    while (/[ \t\r]/.test(this.text[above - 1] ?? "")) above--;
    const comment = this.commentStarts.get(above);
    if (comment === undefined) return start;
    const commentLine = this.text.lastIndexOf("\n", comment) + 1;
    if (this.text.slice(commentLine, comment).trim()) return start;
    // Comments that open the file are about the file: a licence, or a runner's pragma.
    const first = commentLine === 0 ? 0 : this.startWithComments(comment);
    const opensFile = first === 0 || (first === comment && this.followsOpeningComment(commentLine));
    return opensFile ? start : first;
  }

  private followsOpeningComment(lineStart: number): boolean {
    return /^\uFEFF?(?:(?:\/\/|#).*\r?\n)+$/.test(this.text.slice(0, lineStart));
  }

  /** Blocks come in the order of the text, so counting goes on from the last. */
  private lineAt(offset: number): number {
    let { offset: from, line } = offset < this.counted.offset ? { offset: 0, line: 1 } : this.counted;
    for (from = this.text.indexOf("\n", from); from !== -1 && from < offset; from = this.text.indexOf("\n", from + 1))
      line++;
    this.counted = { offset, line };
    return line;
  }
}
