// An agent command for the plan in fares-plan.ts. It adds a line for each packet to the file that its argument names.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const testOf = (module, name, claim) => `import assert from "node:assert/strict";
import { test } from "node:test";
import * as subject from "../src/${module}.js";

test("${name}", () => assert.equal(${claim}));
`;

const TASKS = {
  // Its first try forgets to round.
  T1({ repair }) {
    writeFileSync("test/discounts.test.js", testOf("discounts", "halves to whole cents", "subject.half(125), 63"));
    writeFileSync("src/discounts.js", `export const half = (cents) => ${repair ? "Math.ceil" : ""}(cents / 2);\n`);
    return { summary: "A fare can be halved.", lesson: repair && "Fares are whole cents, so round up." };
  },
  T2() {
    appendFileSync("test/fares.test.js", 'test("caps a day", () => assert.equal(fareFor(600), 1500));\n');
    writeFileSync("src/fares.js", "export const fareFor = (minutes) => Math.min(1500, 10 * minutes);\n");
    return { summary: "A day costs 15 euros at most." };
  },
  // It leaves a file that it did not declare.
  T3() {
    writeFileSync("test/labels.test.js", testOf("labels", "labels a half fare", 'subject.halfLabel(200), "€1"'));
    appendFileSync("src/discounts.js", "export const HALF_FARE = 'Half fare';\n");
    appendFileSync("src/labels.js", "export const halfLabel = (cents) => labelOf(cents / 2);\n");
    writeFileSync("notes.txt", "To myself\n");
    return { summary: "A half fare has a label." };
  },
  T4() {
    writeFileSync("FARES.md", "A day costs 15 euros at most, and students pay half.\n");
    return { summary: "The fares are written down." };
  },
};

const REVIEW = {
  summary: "Nothing blocks it.",
  findings: [
    {
      severity: "note",
      text: "Negative minutes give a negative fare.",
      quote: { file: "src/fares.js", line: 1, text: "Math.min(1500, 10 * minutes)" },
    },
  ],
};

const packet = JSON.parse(readFileSync(0, "utf8"));
const name = packet.kind === "security" ? "review" : `${packet.task.id}${packet.repair ? " repair" : ""}`;
appendFileSync(process.argv[2], `${[name, ...packet.gotchas.map(({ lesson }) => lesson)].join(": ")}\n`);
console.log(JSON.stringify(packet.kind === "security" ? REVIEW : TASKS[packet.task.id](packet)));
