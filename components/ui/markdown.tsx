import markdownIt from "markdown-it";
import type { ReactNode } from "react";

const renderer = markdownIt({ html: false }).disable("image");

/** A table stacks on a phone as every other does, so each cell after a row's first carries its heading. */
renderer.core.ruler.push("label_cells", ({ tokens }) => {
  let headings: string[] = [];
  let column = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.type === "table_open") {
      token.attrSet("class", "stacked-when-narrow");
      headings = [];
    }
    if (token.type === "th_open") headings.push(tokens[at + 1]?.content ?? "");
    if (token.type === "tr_open") column = 0;
    if (token.type === "td_open" && column++ > 0) token.attrSet("data-label", headings[column - 1] ?? "");
  }
});

export function Markdown({ text }: { text: string }): ReactNode {
  const html = renderer.render(text.replace(/^<!--.*-->$/gm, ""));
  // biome-ignore lint/security/noDangerouslySetInnerHtml: with `html` off, the renderer escapes all markup and drops script links.
  return <div className="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
