import { type Parsed, unreadable } from "./problem";
import { slipAt } from "./slips";

export interface Frontmatter {
  yaml: string;
  /** Where the YAML starts in the file. */
  yamlOffset: number;
  bodyOffset: number;
}

const OPENING = /^\s*?^---[ \t]*\r?\n/my;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/gm;

export function splitFrontmatter(text: string): Parsed<Frontmatter> {
  OPENING.lastIndex = 0;
  if (!OPENING.test(text))
    return unreadable(1, `The file does not start with a "---" line and YAML frontmatter.${slipAt(text, 1)}`);
  const yamlOffset = OPENING.lastIndex;
  CLOSING.lastIndex = yamlOffset;
  const closing = CLOSING.exec(text);
  if (!closing) return unreadable(1, 'The frontmatter has no closing "---" line.');
  return {
    ok: true,
    value: { yaml: text.slice(yamlOffset, closing.index), yamlOffset, bodyOffset: CLOSING.lastIndex },
  };
}
