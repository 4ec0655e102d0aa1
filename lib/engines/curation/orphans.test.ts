import { expect, it } from "vitest";
import { registryPath, specPath } from "@/lib/formats/paths";
import { aFeature, anOrphan, aTest, candidatesOf, ONE, scanOf, specText, summaryOf, TWO } from "@/testing/builders";
import { stepsOf } from "./amendment";

const criteria = [
  "- AC-1: `GET /parcels` returns **at most 50** parcels.",
  "- AC-10: PUT on a parcel that is locked by another user of the same team returns HTTP 409.",
  "- ~~AC-3: Parcels can be printed.~~",
  "- AC-4: Labels.\n  ```\n  Then the label is shown\n  ```",
  "<!-- Parcels can be hidden. -->",
].join("\n");
const filesWith = (covers) => ({
  ...aFeature(ONE, [aTest("keep"), aTest("t", { covers })], { criteria }),
  ...aFeature(TWO, [aTest("other")]),
});

it.each([
  "AC-2: gone",
  "AC-3: Parcels can be printed.",
  "AC-2 and AC-3",
  "AC-100",
  `${TWO} AC-10: defined only in the test's own feature`,
  'AC: "Parcels can be printed."',
  '"Parcels can be hidden."',
  '"returns at most 60 parcels"',
  "AC-2: GET /parcels returns at most 5 parcels.",
  "AC-2: DELETE on a parcel that is locked by another user of the same team returns HTTP 409.",
  "AC-2: PUT on a parcel that is not locked by another user of the same team returns HTTP 409.",
])("retires a test that covers %j", async (covers) => {
  expect(await candidatesOf(filesWith(covers))).toEqual(["proposed retire_orphan t"]);
});

it.each([
  "AC-01: says something else entirely",
  "AC-2 and AC-1",
  "AC-2, 4: both",
  `AC-2: gone; ${TWO} AC-2: stands`,
  `AC-2: gone; ${TWO} AC: "Parcels can be sent"`,
  "FEAT-2026-0099 AC-1: a feature that is not here",
  'AC: "get /parcels  RETURNS at most 50 parcels"',
  '"GET /parcels … 50 parcels."',
  '"Then the label is shown"',
  "Scope: validation",
  "Scope: what AC-2 left behind",
  'Shows "Gone" somewhere',
])("keeps a test that covers %j", async (covers) => expect(await candidatesOf(filesWith(covers))).toEqual([]));

it.each([
  ["AC-2: GET /parcels returns at most 50 parcels.", "AC-1"],
  ["AC-2: PUT on a parcel locked by another user of the same team responds with 409", "AC-10"],
])("offers to relink %j", async (covers, id) => {
  const scan = await scanOf(filesWith(covers));
  expect(summaryOf(scan)).toEqual(["suggested relink > t"]);
  expect(stepsOf(scan.items[0].finding, {})[0].covers).toBe(covers.replace("AC-2", id));
});

it("relinks by the text of a struck definition", async () => {
  const files = aFeature(ONE, [anOrphan("t")], { criteria: "- ~~AC-9: Lists parcels.~~\n- AC-1: Lists parcels." });
  expect(await candidatesOf(files)).toEqual(["suggested relink > t"]);
});

it("counts a criterion in the orchestration repository", async () => {
  const files = { ...aFeature(ONE, [aTest("a"), anOrphan("t")]), [registryPath(ONE)]: specText("- AC-9: Here.") };
  expect(await candidatesOf(files)).toEqual([]);
});

it.each([
  ["# Parcels\n", 1, 'no "## Acceptance criteria"'],
  [specText("- Parcels are listed."), 3, "No criterion"],
])("calls nothing an orphan under %j", async (spec, line, cause) => {
  expect(await scanOf({ ...aFeature(ONE, [aTest("a"), anOrphan("t")]), [specPath(ONE)]: spec })).toMatchObject({
    candidates: [],
    problems: [{ file: specPath(ONE), line, message: expect.stringContaining(cause) }],
  });
});
