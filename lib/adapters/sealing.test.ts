import fc from "fast-check";
import { expect, test } from "vitest";
import { seal, unseal } from "./sealing";

test("sealed text comes back under its own secret, and under no other", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      const sealed = seal("one secret", text);
      expect(unseal("one secret", sealed)).toBe(text);
      expect(unseal("another secret", sealed)).toBeNull();
      expect(seal("one secret", text)).not.toBe(sealed);
    }),
  );
});

test("sealed text that was altered or cut short is not read", () => {
  const [version, nonce, sealed, tag] = seal("secret", "a token").split(".");
  const other = seal("secret", "b token").split(".")[2];
  expect(unseal("secret", [version, nonce, other, tag].join("."))).toBeNull();
  expect(unseal("secret", [version, nonce, sealed, tag.slice(0, 6)].join("."))).toBeNull();
  expect(unseal("secret", "a token")).toBeNull();
});
