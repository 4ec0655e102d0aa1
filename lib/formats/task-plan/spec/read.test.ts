import { expect, it } from "vitest";
import { readSpec } from "./read";

const requirementsOf = (text) =>
  readSpec("spec.md", text).value.requirements.map(({ id, statement, status }) => [id, statement, status].join("; "));

it.each([
  ["| R1 | Has a type | buildable | a.ts:1 |", "R1; Has a type; buildable"],
  ["| R1 | Has a type | In review | |", "R1; Has a type; in"],
  ["Status | ID | Statement\n--- | --- | ---\nexists | `R1` | Has a type", "R1; Has a type; exists"],
  ["| # | Requirement | Status |\n|:-|-|-:|\n| 2 | Has a type | ✅ verified |", "R2; Has a type; verified"],
  ['- R1 | Has a type | missing | a.ts:1 "x | exists"', "R1; Has a type; missing"],
  ["* **R1:** Has a type (buildable)", "R1; Has a type; buildable"],
  ["- R1 [exists] Has a type", "R1; Has a type; exists"],
  ["- R1: Sends mail, if asked (once) — buildable", "R1; Sends mail, if asked (once); buildable"],
  ["1. [ ] DoD#2 — Has docs", "DoD#2; Has docs; "],
  ["- R1: Has a type\n  - Status: conflict", "R1; Has a type; conflict"],
  ["### R1. Has a type\n\nstatus: missing", "R1; Has a type; missing"],
  ["**R1**: Has a type", "R1; Has a type; "],
  ["## Definition of done\n- Has docs\n  - in English", "DoD#1; Has docs; "],
  ["- R1 comes first\n\n| R1 | Has a type | exists |", "R1; Has a type; exists"],
  [
    "# Spec\n```yaml\nrequirements:\n  - id: R1\n    statement: Has a type\n    status: exists\n```",
    "R1; Has a type; exists",
  ],
])("reads the requirement in %j", (text, requirement) => {
  expect(requirementsOf(text)).toEqual([requirement]);
});

it.each([
  "R2 was dropped, as was R3.",
  "- R2D2 is a robot",
  "- ~~R2~~ Gone",
  "```\n| R2 | An example | buildable |\n```",
  "<!--\n- R2: Hidden\n-->",
  "# Spec\n## Out of scope\n- R2: Later",
  "| Anchor | Note |\n|-|-|\n| R2 | Context |",
  "| Step | Note |\n|-|-|\n| 1 | First |",
])("finds none in %j", (text) => {
  expect(requirementsOf(text)).toEqual([]);
});

it("names the line of broken frontmatter", () => {
  expect(readSpec("spec.md", "---\na: 1\nb: c: d\n---\n").problems).toMatchObject([{ line: 3 }]);
  expect(readSpec("spec.md", "---\nscope_closed: true\n- R1: A").problems[0].message).toContain("no closing");
});
