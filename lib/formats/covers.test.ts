import { expect, it } from "vitest";
import { ONE, TWO } from "@/testing/builders";
import { readCovers } from "./covers";

it.each([
  ["AC-1: lists", "1"],
  ["ac01 and AC 10", "1 10"],
  ["Lists parcels (AC-2).", "2"],
  ["AC-1/2: both", "1 2"],
  ["AC-1, 2 and 4: all", "1 2 4"],
  ["ACs 1 & 3", "1 3"],
  ["AC-1..3", "1 2 3"],
  ["AC-1 through AC-3", "1 2 3"],
  ["AC-1, 2 parcels are listed", "1"],
  ["AC-2 - 404: not found", "2"],
  ["HMAC-256 is used", ""],
])("reads the ids in %j", (covers, numbers) => {
  const { citations } = readCovers(covers, ONE);
  expect(citations.map(({ criterion }) => criterion.slice(3)).join(" ")).toBe(numbers);
});

it("holds a named feature until the next semicolon", () => {
  const { citations } = readCovers(`${TWO} AC-1, AC-2: a; AC-3: b; AC-4 of ${TWO}`, ONE);
  expect(citations.map(({ feature }) => feature)).toEqual([TWO, TWO, ONE, TWO]);
});

it.each([
  ['"Lists parcels"', ["Lists parcels"]],
  ["AC: “Lists; then sends”.", ["Lists; then sends"]],
  ["Criterion: 'The user's parcel'", ["The user's parcel"]],
  ['"Answers "ok" at once"', ['Answers "ok" at once']],
  ['AC: "Lists" and "Sends"', ["Lists", "Sends"]],
  ['"Lists"; "Sends"', ["Lists", "Sends"]],
  ['AC-1: a; AC: "Sends"', ["Sends"]],
  ['"Export" is next to "Import"', []],
  ['Shows "Export"', []],
  ['"Export" is shown', []],
  ['Scope: "Lists parcels"', []],
  ['AC-1: "Lists parcels"', []],
])("reads the quotations in %j", (covers, texts) => {
  expect(readCovers(covers, ONE).quotations.map(({ text }) => text)).toEqual(texts);
});
