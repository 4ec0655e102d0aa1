/** It runs with node:test, which starts sooner than any other runner. */
export const PROJECT = {
  "package.json": '{ "type": "module" }\n',
  "src/fares.js": "export const fareFor = (minutes) => 10 * minutes;\n",
  "src/labels.js": 'export const labelOf = (cents) => "€" + cents / 100;\n',
  "test/fares.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { fareFor } from "../src/fares.js";

test("charges by the minute", () => assert.equal(fareFor(3), 30));
`,
};

export const SPEC = `---
scope_closed: true
---

| Id | Requirement | Status | Evidence |
| --- | --- | --- | --- |
| R1 | Students pay half | buildable | src/fares.js:1 "export const fareFor" |
| R2 | A day's fare has a cap | buildable | src/fares.js:1 "10 * minutes" |
| R3 | A half fare has a label | buildable | src/labels.js:1 "export const labelOf" |
| R4 | Fares show in pounds too | buildable | src/labels.js:1 "cents / 100" |
`;

/** T2 is risky and claims cover, T3 mistypes a path, and no task has R4. Its waves are T1 and T2, then T3, then T4. */
export const PLAN = `run: { id: fares }
tasks:
  - id: T1
    title: Halve a fare
    declared_files: [src/discounts.js, test/discounts.test.js]
    depends_on: []
    requirements: [R1]
    grounding:
      - { path: src/discounts.js, disposition: new, evidence: its folder exists }
      - { path: test/discounts.test.js, disposition: new, evidence: its folder exists }
    facets: { breadth: 2, novelty: new-surface, logic: branching, test_surface: new-tests, uncertainty: low, risk: [] }
    tdd_spec:
      - requirement: R1
        disposition: new-surface
        file: test/discounts.test.js
        given_when_then: Given 125 cents, when it is halved, then it is 63
        skeleton: assert.equal(half(125), 63)
  - id: T2
    title: Cap a day's fare
    declared_files: [src/fares.js, test/fares.test.js]
    depends_on: []
    requirements: [R2]
    grounding:
      - { path: src/fares.js, disposition: exists, evidence: it works out the fare }
      - { path: test/fares.test.js, disposition: exists, evidence: it tests the fare }
    facets:
      breadth: 2
      novelty: imitate
      logic: branching
      test_surface: update-existing
      uncertainty: low
      risk: [{ class: money, cite: src/fares.js }]
    tdd_spec:
      - requirement: R2
        disposition: covered-by-existing
        covered_by: test/fares.test.js::charges by the minute
        reason: Fares have a test already
  - id: T3
    title: Label a half fare
    declared_files: [src/lables.js, src/discounts.js, test/labels.test.js]
    depends_on: [T1]
    requirements: [R3]
    grounding:
      - { path: src/lables.js, disposition: exists, evidence: it makes the labels }
      - { path: src/discounts.js, disposition: new, evidence: T1 adds it }
      - { path: test/labels.test.js, disposition: new, evidence: its folder exists }
    facets: { breadth: 3, novelty: imitate, logic: none, test_surface: new-tests, uncertainty: low, risk: [] }
    tdd_spec:
      - requirement: R3
        disposition: new-surface
        file: test/labels.test.js
        given_when_then: Given 200 cents, when its half is labelled, then it reads one euro
        skeleton: assert.equal(halfLabel(200), "€1")
  - id: T4
    title: Write the fares down
    declared_files: [FARES.md]
    depends_on: [T2, T3]
    requirements: []
    grounding:
      - { path: FARES.md, disposition: new, evidence: it goes at the top }
    facets: { breadth: 1, novelty: mechanical, logic: none, test_surface: none, uncertainty: low, risk: [] }
    tdd_spec:
      - { disposition: no-behavior, reason: It is prose alone }
`;

export const MENDS = {
  path: "src/labels.js",
  requirement: "R4",
  test: {
    file: "test/fares.test.js",
    givenWhenThen: "Given ten hours, when the fare is worked out, then it is 15 euros",
    skeleton: "assert.equal(fareFor(600), 1500)",
  },
};
