import fc from "fast-check";
import { expect, test } from "vitest";
import { wantedPage } from "./wanted-page";

test.each([
  ["/w/shop/tests?q=a+b", "/w/shop/tests?q=a+b"],
  ["/w/shop?_rsc=1x", "/w/shop"],
  ["/account", "/account"],
  ["https://other.example/w/shop", "/"],
  ["/w/../api/auth/signout", "/"],
  [undefined, "/"],
])("after signing in, %s leads to %s", (wanted, expected) => {
  expect(wantedPage(wanted)).toBe(expected);
});

test("signing in never leads to another site", () => {
  const parts = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "w",
    "/w/",
    "\t",
    "@",
    ":",
    "https:",
    "other.example",
    "%2f",
    "?",
  );
  fc.assert(
    fc.property(fc.string({ unit: parts }), (text) => {
      expect(new URL(wantedPage(text), "https://winnow.example").origin).toBe("https://winnow.example");
    }),
    { numRuns: 1000 },
  );
});
