import markdownIt, { type Token } from "markdown-it";

export type { Token };

export interface MarkdownDocument {
  /** Block tokens only. Most of a document's prose is never looked at, so `inline` parses it on request. */
  tokens: Token[];
  inline(content: string): Token[];
}

let made: ReturnType<typeof markdownIt> | undefined;

/** Made when first needed, since plain documents are read without it. */
function blockParser(): ReturnType<typeof markdownIt> {
  if (made) return made;
  made = markdownIt({ html: true });
  made.core.ruler.enableOnly(["normalize", "block"]);
  return made;
}

export function parseMarkdown(text: string): MarkdownDocument {
  const parser = blockParser();
  const references = {};
  return {
    tokens: parser.parse(text, references),
    inline(content) {
      const tokens: Token[] = [];
      parser.inline.parse(content, parser, references, tokens);
      return tokens;
    },
  };
}

/** The zero-based lines that fenced code and HTML comments take up. What they hold is an example, not a statement. */
export function quotedLines(text: string): Set<number> {
  const lines = new Set<number>();
  if (!/```|~~~|<!--/.test(text)) return lines;
  for (const { type, map, content } of parseMarkdown(text).tokens) {
    if (map && (type === "fence" || (type === "html_block" && content.trimStart().startsWith("<!--")))) {
      for (let line = map[0]; line < map[1]; line++) lines.add(line);
    }
  }
  return lines;
}

/** Reduces prose to what is left when Markdown, letter case, spacing and typographic quotes are ignored. */
export function proseKey(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\[([^\][]*)\]\([^()]*\)/g, "$1")
    .replace(/[\u2010-\u2015]/g, "-")
    .replace(/[\s*_`~|\\"'‘’“”]/g, "")
    .replace(/[.,;:]{1,3}$/, "")
    .toLowerCase();
}
