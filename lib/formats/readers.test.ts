import { expect, it } from "vitest";
import { faultOf, inputOf } from "@/scripts/fuzz/cases";
import { READERS } from "@/scripts/fuzz/readers";

// A short pass of what `npm run fuzz` does at length.
const campaign = { seed: process.env.WINNOW_SEED ?? "1", cases: 10, size: 1000, largeEvery: 10 };

it.each(READERS)("gives a result or a clear refusal for a damaged $name", async (reader) => {
  expect(Object(await reader.read(reader.sample)).problems ?? []).toEqual([]);
  for (let index = 0; index < campaign.cases; index++) {
    const input = inputOf(reader, index, campaign);
    expect(await faultOf(reader, input), input).toBeNull();
  }
});
