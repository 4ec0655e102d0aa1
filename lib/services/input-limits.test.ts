import { expect, it } from "vitest";
import { z } from "zod";
import { parseInput } from "./errors";
import { readAtMost } from "./read-at-most";

it("stops reading a stream that never ends", async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(65_536);
  }
  await expect(readAtMost(endless(), 1, "The file")).rejects.toThrow("The file is over the limit of 1 MB.");
});

it("takes input of 50 levels, and refuses more", () => {
  const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
  expect(parseInput(z.unknown(), nested(50))).toEqual(nested(50));
  for (const levels of [51, 100_000]) expect(() => parseInput(z.unknown(), nested(levels))).toThrow("50 levels");
});
