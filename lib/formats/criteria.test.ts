import { expect, it } from "vitest";
import { specText } from "@/testing/builders";
import { readFeatureDocument } from "./criteria";

const idsIn = (file) => readFeatureDocument(file).section?.defined.map(({ id }) => id);

it.each([
  "- **AC-1** — Lists parcels.",
  "1. AC-1: Lists parcels.",
  "###\u00a0AC-1\u00a0Lists parcels.",
  "- [x] AC1 Lists parcels.",
  "* [ ] **AC-1:** Lists parcels.",
  "### AC-01\n\nLists parcels.",
  "### 1. AC-1 Lists parcels.",
  "## AC-1: Lists parcels.",
  "| Id | Text |\n|-|-|\n| AC-1 | Lists parcels. |",
  "AC-1. Lists\nparcels.",
  "- `ac-1` Lists [parcels](http://x).",
  "- [AC-1] Lists parcels.",
  "- ✅ AC‑1 – Lists parcels.",
  '- <a id="x"></a>AC-1: Lists parcels.',
  "- Group\n  - AC-1: Lists parcels.",
  "- AC-1: ~~Sends~~ Lists parcels.",
  "- AC-1: ~~Sends letters.~~\n  Lists parcels.",
  "- ~~AC-7~~ AC-1: Lists parcels.",
  "<ul><li>AC-1: Lists parcels.</li></ul>",
  "<details>\n<summary>More</summary>\n\n- AC-1: Lists parcels.\n\n</details>",
])("reads the definition in %j", (markdown) => {
  expect(readFeatureDocument(specText(markdown)).section.defined).toMatchObject([
    { id: "AC-1", text: "Lists parcels." },
  ]);
});

it.each([
  "*Note: `AC-2` was removed.*",
  "Note: these were removed.\nAC-2: Sends parcels.",
  "> AC-2: Sends parcels.",
  "> [!NOTE]\n> - AC-2: Sends parcels.",
  "<!-- AC-2: Sends parcels. -->",
  "<!--\n\n- AC-2: Sends parcels.\n\n-->",
  "- <!-- AC-2: Sends parcels. -->",
  "```\n- AC-2: Sends parcels.\n```",
  "~~~md\n## Other\nAC-2: Sends parcels.\n~~~",
  "Example:\n\n    AC-2: Sends parcels.",
  "- ~~AC-2: Sends parcels.~~",
  "- ~~**AC-2** — Sends parcels.~~ Replaced by AC-1.",
  "- **~~AC-2~~** Sends parcels.",
  "- **AC-2** — ~~Sends parcels.~~ (removed in v2)",
  "- <del>AC-2: Sends parcels.</del>",
  "### ~~AC-2~~\n\nSends parcels.",
  "### AC-2\n\n~~Sends parcels.~~",
  "| Id | Text |\n|-|-|\n| ~~AC-2~~ | Sends parcels. |",
  "- This replaces AC-2.",
  "This is much like\nAC-2 was.",
])("finds no definition in %j", (markdown) => {
  expect(idsIn(specText(`${markdown}\n\n### AC-1`))).toEqual(["AC-1"]);
});

it.each([
  ["- AC-10: a\n- AC-1.2: b\n- AC-3a: c", ["AC-10", "AC-1.2", "AC-3a"]],
  ["**AC-1** Lists.\n**AC-2** Sends.\nAC-3: tracks.", ["AC-1", "AC-2", "AC-3"]],
  ["- AC-1: ~~Archived~~ Deleted parcels give 404.", ["AC-1"]],
  ["### Errors\n\n- AC-1: a\n\n### Limits\n\n- AC-2: b", ["AC-1", "AC-2"]],
  ["> ## Aside\n\n- AC-1: a", ["AC-1"]],
])("reads %j", (markdown, ids) => expect(idsIn(specText(markdown))).toEqual(ids));

it.each([
  "## Acceptance Criteria",
  "## 4. Acceptance criteria:",
  "Acceptance criteria\n---",
  "### **ACCEPTANCE CRITERIA**",
])("knows the section by %j", (heading) =>
  expect(idsIn(`${heading}\n\n- AC-1: a\n`.replaceAll("\n", "\r\n"))).toEqual(["AC-1"]),
);

it("has no section where the heading is only an example", () => {
  expect(idsIn("```\n## Acceptance criteria\n- AC-1: a\n```")).toBeUndefined();
});

it("counts lines from the top of the file", () => {
  expect(readFeatureDocument(`---\na: b\n---\n${specText()}`)).toMatchObject({
    title: "Parcels",
    section: { line: 6, defined: [{ line: 8 }, { line: 9 }] },
  });
});
