import { expect, it } from "vitest";
import { optimiseOnlyHotCode } from "./hot-code";

it("leaves working a pattern that ran before the flags changed", () => {
  const pattern = /a./g;
  pattern.test("ab");
  optimiseOnlyHotCode();
  expect(["abacad".replace(pattern, "x"), "abacad".replace(pattern, () => "y")]).toEqual(["xxx", "yyy"]);
});
