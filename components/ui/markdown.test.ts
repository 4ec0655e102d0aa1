import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

test("each cell after a row's first is labelled with its own table's heading, as text", () => {
  const text = '| A | B |\n| - | - |\n| 1 | 2 |\n| 3 | 4 |\n\n| C | "><i> | E |\n| - | - | - |\n| 5 | 6 | 7 |\n';
  const html = renderToStaticMarkup(createElement(Markdown, { text }));
  expect([...html.matchAll(/data-label="([^"]*)">(\d)/g)].map(([, label, cell]) => `${label} ${cell}`)).toEqual([
    "B 2",
    "B 4",
    "&quot;&gt;&lt;i&gt; 6",
    "E 7",
  ]);
});
