import { execFileSync } from "node:child_process";
import fc from "fast-check";
import markdownIt from "markdown-it";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it, onTestFinished, vi } from "vitest";
import { Markdown } from "@/components/ui/markdown";
import { printResult } from "@/lib/cli/output";
import { bullets, fenced, table } from "@/lib/formats/audit/markdown";
import { writeChangeReport } from "@/lib/formats/change-report";
import { commandLineOf } from "@/lib/formats/command-line";
import { writeHandoffFile } from "@/lib/formats/handoff";
import { escapeMarkdown } from "@/lib/formats/markdown-text";

const PIECES = [
  ...["<img src=x>", "<!--", "&amp;", "**a**", "_a_", "~~a~~", "`", "```", "[a](b)", "![a](b)", "|", "\\", "$a$", "a"],
  ...[
    "# ",
    "- ",
    "> ",
    "1. ",
    "2) ",
    "---",
    "===",
    "    ",
    "\n",
    "\n\n",
    "\r",
    "=1+1",
    "'",
    '"',
    "$(echo no)",
    "*",
    ";",
  ],
  ...["@team", "#12", "GH-12", "https://example.com", "www.example.com", "\x1b[2J", "\x1b]0;a\x07", "\x9b2J", "\x7f"],
];
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(""))
  .filter((text) => text.trim());
const CONTROL = /(?![\n\t]|\r\n)\p{Cc}/u;
const FORGE_LINK = /@\w|#\d|\bGH-\d|\bwww\.|:\/\/example/;

const forge = markdownIt({ html: true });
const tagsOf = (markdown) => forge.render(markdown).match(/<[^>]*>/g);
const url = "https://winnow.test/1";

// Every pull request, comment, issue and report is written with these.
it.each([
  ["a paragraph", (text) => `Before\n${escapeMarkdown(text)}\n\n${escapeMarkdown(text)}`],
  ["a list and a table", (text) => `${bullets([text, text])}\n\n${table(["A", "B"], [[text, text]])}`],
  [
    "a change's report",
    (text) => {
      const tests = [{ name: text, facts: { Why: text } }];
      return writeChangeReport(
        { summary: [text], heading: "Gone", accepted: tests, refused: tests, reviewUrl: url },
        9999,
      );
    },
  ],
  [
    "a handoff",
    (text) => {
      const facts = [["Fact", text]];
      const sections = [{ title: "Edits", none: "None.", entries: [{ text, facts }] }];
      return writeHandoffFile({ title: text, status: null, outcome: text, facts, sections, url });
    },
  ],
])("adds no markup, link, mention or escape code to %s", (_, write) => {
  fc.assert(
    fc.property(awkward, (text) => {
      const markdown = write(text);
      expect(tagsOf(markdown)).toEqual(tagsOf(write("plain")));
      expect(markdown).not.toMatch(FORGE_LINK);
      expect(markdown).not.toMatch(CONTROL);
    }),
  );
});

it("keeps a log inside its fence", () => {
  fc.assert(
    fc.property(awkward, (text) => {
      expect(tagsOf(`${fenced(text)}\nAfter`)).toEqual(tagsOf(`${fenced("plain")}\nAfter`));
      expect(fenced(text)).not.toMatch(CONTROL);
    }),
  );
});

it("shows a comment's HTML, images and script links as text on a page", () => {
  const page = renderToStaticMarkup(Markdown({ text: "<script>a()</script> ![a](b.png) [c](javascript:a())" }));
  expect(page).toContain("&lt;script&gt;a()");
  expect(page).not.toMatch(/<script|<img|href="javascript/);
});

it("sends a terminal no escape code, and keeps JSON exact", () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  for (const json of [false, true]) printResult({ json }, PIECES, () => PIECES);
  const [[plain], [document]] = write.mock.calls;
  expect(plain + document).not.toMatch(CONTROL);
  expect(JSON.parse(document)).toEqual(PIECES);
});

it("gives a shell each word as it is", () => {
  const words = [...PIECES, "", ...fc.sample(awkward, 200)];
  const output = execFileSync("sh", ["-c", commandLineOf(["printf", "%s\\0", ...words])], { encoding: "utf8" });
  expect(output.split("\0").slice(0, -1)).toEqual(words);
});
