import fc from "fast-check";

/** A test, with the imported names that it uses. */
interface Draft {
  name: string;
  uses: string[];
  hasComment: boolean;
}

/** Tests at the top, then each suite's. */
type Groups = Draft[][];

const NAMES = ["alpha", "beta", "gamma"];
const indented = (text: string, by = "    "): string => text.replace(/^(?=.)/gm, by);
const usedIn = (groups: Groups): string[] =>
  NAMES.filter((name) => groups.flat().some(({ uses }) => uses.includes(name)));
const remark = ({ hasComment }: Draft, opener: string): string => (hasComment ? `${opener} Why it matters: é😀\n` : "");

function javascript(groups: Groups, isSpread: boolean): string {
  const test = (draft: Draft): string =>
    `${remark(draft, "//")}it("${draft.name}", () => {\n${draft.uses.map((name) => `  ${name}();\n`).join("")}});`;
  const [top = [], ...suites] = groups;
  const used = usedIn(groups);
  const listed = used.filter((name) => name !== "alpha");
  const list = isSpread ? `{\n${listed.map((name) => `  ${name},\n`).join("")}}` : `{ ${listed.join(", ")} }`;
  const clause = [used.includes("alpha") && "alpha", listed.length > 0 && list].filter(Boolean).join(", ");
  const blocks = suites.map(
    (tests, at) => `describe("s${at}", () => {\n${indented(tests.map(test).join("\n\n"))}\n});`,
  );
  const imports = `import { describe, it } from "node:test";\n${clause ? `import ${clause} from "./shop.js";\n` : ""}`;
  return `${imports}\n${[...top.map(test), ...blocks].join("\n\n")}\n`;
}

function python(groups: Groups, isSpread: boolean): string {
  const test = (draft: Draft): string =>
    `${remark(draft, "#")}def test_${draft.name}(self=None):\n${draft.uses.map((name) => `    ${name}()\n`).join("")}    assert 1`;
  const [top = [], ...suites] = groups;
  const used = usedIn(groups);
  const list = isSpread ? `(\n${used.map((name) => `    ${name},\n`).join("")})` : used.join(", ");
  const classes = suites.map((tests, at) => `class TestS${at}:\n${indented(tests.map(test).join("\n\n"))}`);
  return `"""Tests."""\n${used.length > 0 ? `from shop import ${list}\n` : ""}\n\n${[...top.map(test), ...classes].join("\n\n\n")}\n`;
}

function go(groups: Groups, isSpread: boolean): string {
  const body = ({ uses }: Draft): string => uses.map((name) => `\t${name}.Do()\n`).join("");
  const subtest = (draft: Draft): string =>
    `${remark(draft, "//")}t.Run("${draft.name}", func(t *testing.T) {\n${body(draft)}})`;
  const [top = [], ...suites] = groups;
  const paths = [...usedIn(groups).map((name) => `"shop/${name}"`), '"testing"'];
  const imports = isSpread
    ? `import (\n${indented(paths.join("\n"), "\t")}\n)`
    : paths.map((path) => `import ${path}`).join("\n");
  const functions = [
    ...top.map((draft) => `${remark(draft, "//")}func Test_${draft.name}(t *testing.T) {\n${body(draft)}}`),
    ...suites.map(
      (tests, at) => `func TestS${at}(t *testing.T) {\n${indented(tests.map(subtest).join("\n"), "\t")}\n}`,
    ),
  ];
  return `package shop\n\n${imports}\n\n${functions.join("\n\n")}\n`;
}

function java(groups: Groups): string {
  const test = (draft: Draft): string =>
    `${remark(draft, "//")}@Test\nvoid ${draft.name}() {\n${draft.uses.map((name) => `    ${name}();\n`).join("")}}`;
  const [top = [], ...suites] = groups;
  const imports = [...usedIn(groups).map((name) => `static shop.Shop.${name}`), "org.junit.jupiter.api.Test"];
  const nested = suites.map((tests, at) => `@Nested\nclass S${at} {\n${indented(tests.map(test).join("\n\n"))}\n}`);
  const members = indented([...top.map(test), ...nested].join("\n\n"));
  return `package shop;\n\n${imports.map((name) => `import ${name};\n`).join("")}\nclass ShopTest {\n${members}\n}\n`;
}

const WRITERS = { "shop.test.js": javascript, "test_shop.py": python, "shop_test.go": go, "ShopTest.java": java };

/** A valid test file in any language, in which every import is used. */
export const testFiles = fc
  .record({
    path: fc.constantFrom(...(Object.keys(WRITERS) as (keyof typeof WRITERS)[])),
    groups: fc.array(
      fc.array(fc.record({ uses: fc.subarray(NAMES), hasComment: fc.boolean() }), { minLength: 1, maxLength: 3 }),
      {
        minLength: 1,
        maxLength: 3,
      },
    ),
    isSpread: fc.boolean(),
    mark: fc.constantFrom("", "\uFEFF"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ path, groups, isSpread, mark, lineEnd }) => {
    const named = groups.map((tests, group) => tests.map((draft, at) => ({ ...draft, name: `t${group}${at}` })));
    return { path, text: mark + WRITERS[path](named, isSpread).replaceAll("\n", lineEnd) };
  });
