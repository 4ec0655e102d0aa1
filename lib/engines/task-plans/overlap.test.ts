import fc from "fast-check";
import picomatch from "picomatch";
import { expect, it } from "vitest";
import { sharesFile } from "./overlap";

it.each([
  ["src/a.ts", "./src//a.ts"],
  ["src/a.ts", "src\\a.ts"],
  ["src", "src/a.ts"],
  ["src/", "src/deep/*.ts"],
  ["src/**", "src/deep/a.ts"],
  ["**/*.test.ts", "a.test.ts"],
  ["src/user*", "src/*.test.ts"],
  ["src/**/model.ts", "*/billing/*.ts"],
  ["{src,lib/{a,b}}/x.ts", "lib/b/*"],
  ["a.@(js|ts)", "a.ts"],
  ["*.[jt]s", "a.?s"],
  ["step[0-9].sql", "step[!0-8].sql"],
  ["app/[slug]/(shop)/page.tsx", "app/[slug]/**/*.tsx"],
  [`src/${"{a,b}".repeat(30)}`, "src/ab*"],
])("%s shares a file with %s", (a, b) => {
  expect([sharesFile([a], [b]), sharesFile([b], [a])]).not.toContain(null);
});

it.each([
  ["src/a.ts", "src/a.tsx"],
  ["src/a", "src/ab/c.ts"],
  ["src/*.ts", "src/deep/a.ts"],
  ["src/a.ts", "**/*.md"],
  ["src/**/*.ts", "src/**/*.css"],
  ["src/user*.ts", "src/order*.ts"],
  ["{src,lib}/x.ts", "test/x.ts"],
  ["step[0-4].sql", "step[5-9].sql"],
  ["app/[id]/page.tsx", "app/[userId]/page.tsx"],
  ["pages/[id].tsx", "pages/i.tsx"],
])("%s shares none with %s", (a, b) => {
  expect([sharesFile([a], [b]), sharesFile([b], [a])]).toEqual([null, null]);
});

it("names the narrower entry", () => expect(sharesFile(["x", "src/**"], ["y", "src/a.ts"])).toBe("src/a.ts"));

it("agrees with picomatch on a path, and finds every two globs that match one path", () => {
  const pathOf = (folders, files) =>
    fc
      .tuple(fc.array(fc.constantFrom(...folders), { maxLength: 3 }), fc.constantFrom(...files))
      .map((parts) => parts.flat().join("/"));
  const paths = pathOf(["a", "b", "ab"], ["a.ts", "b.ts", "ab.js"]);
  const globs = pathOf(["a", "*", "**", "{a,b}", "a?"], ["*.ts", "a*.*", "?.[jt]s", "*b.{js,ts}"]);
  fc.assert(
    fc.property(paths, globs, globs, (path, one, other) => {
      const matches = (glob) => picomatch.isMatch(path, glob);
      expect(sharesFile([path], [one]) !== null).toBe(matches(one));
      if (matches(one) && matches(other)) expect(sharesFile([one], [other])).not.toBeNull();
    }),
    { numRuns: 1000 },
  );
});
