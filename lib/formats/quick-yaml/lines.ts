import { splitLines } from "../text";

const NOT_USUAL = new Error("The YAML needs the full parser.");

export function giveUp(): never {
  throw NOT_USUAL;
}

/** What makes an edit in place less than certain. A `loose line` holds only a comment or spaces. */
export type Trait = "flow map" | "block scalar" | "loose line";

const [SPACE, HASH] = [0x20, 0x23];

/** A document's lines, and how far they have been read. */
export class Lines {
  /** The index of the next line, and so the number of the one that was taken last. */
  at = 0;
  readonly traits = new Set<Trait>();
  private readonly texts: string[];

  constructor(text: string) {
    this.texts = splitLines(text);
  }

  get isOver(): boolean {
    return this.at >= this.texts.length;
  }

  get next(): string {
    return this.isOver ? "" : (this.texts[this.at] as string);
  }

  take(): string {
    return this.texts[this.at++] ?? giveUp();
  }

  /** The next line's, or -1 if it is blank. */
  get indent(): number {
    const { next } = this;
    for (let column = 0; column < next.length; column++) if (next.charCodeAt(column) !== SPACE) return column;
    return -1;
  }

  /** Moves to the next line with content, and gives its indent, or -1 at the end. */
  seek(): number {
    for (; !this.isOver; this.at++) {
      const { indent, next } = this;
      if (indent !== -1 && next.charCodeAt(indent) !== HASH) return indent;
      if (next !== "") this.traits.add("loose line");
    }
    return -1;
  }

  /** Takes the next line that is not blank, if it is deeper than `outer`, with a line break for each line up to it. */
  takeDeeper(outer: number): string | null {
    const start = this.at;
    while (!this.isOver && this.indent === -1) this.at++;
    if (this.indent > Math.max(outer, 0)) return "\n".repeat(this.at - start + 1) + this.take().trimStart();
    this.at = start;
    return null;
  }
}
