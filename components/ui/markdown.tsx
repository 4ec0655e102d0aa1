import markdownIt from "markdown-it";
import type { ReactNode } from "react";

const renderer = markdownIt({ html: false }).disable("image");

export function Markdown({ text }: { text: string }): ReactNode {
  const html = renderer.render(text.replace(/^<!--.*-->$/gm, ""));
  // biome-ignore lint/security/noDangerouslySetInnerHtml: with `html` off, the renderer escapes all markup and drops script links.
  return <div className="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
