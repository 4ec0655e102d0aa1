import { expect, it } from "vitest";
import { impactOf } from "./impact";

const imports = new Map([
  ["src/sum.js", []],
  ["src/cart.js", ["src/sum.js"]],
  ["src/cli.js", ["src/cart.js"]],
  ["test/cart.test.js", ["src/cart.js"]],
]);
const impact = (summary, changes) =>
  impactOf(
    { summary, requirements: "" },
    { imports, rewrites: [], changes: Object.entries(changes).map(([file, depth]) => ({ file, depth })) },
  );

it("follows imports to what is affected, and names what no test reaches", () => {
  expect(impact("", { "src/sum.js": "code" })).toMatchObject({
    affected: [
      { file: "src/sum.js", why: "changed" },
      { file: "src/cart.js", why: "imports src/sum.js" },
      { file: "src/cli.js", why: "imports src/cart.js" },
      { file: "test/cart.test.js", why: "imports src/cart.js" },
    ],
    uncovered: ["src/cli.js"],
  });
});

it.each([
  ["", { "README.md": "code", "test/cart.test.js": "code", "src/cli.js": "layout" }, true],
  ["", { "prompts/system.md": "code" }, false],
  ["", { "requirements.txt": "code" }, false],
  ["An inert refactor", {}, false],
  ["Adds a discount", { "src/sum.js": "code" }, false],
  ["Refactors the sum and adds a discount", { "src/sum.js": "code" }, false],
  ["This is not a pure refactor", { "src/sum.js": "code" }, false],
  ["Extracts a helper, with no behaviour change", { "src/sum.js": "code" }, true],
  ["An inert refactor", { "src/cli.js": "code" }, false],
  ["An inert refactor", { "src/cli.js": "names" }, true],
  ["An inert refactor", { "src/sum.js": "code", "test/cart.test.js": "code" }, false],
  ["An inert refactor", { "config.yaml": "code" }, false],
])("judges whether '%s' with %o is inert", (summary, changes, isInert) => {
  expect(impact(summary, changes).isInert).toBe(isInert);
});
