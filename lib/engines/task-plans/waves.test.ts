import fc from "fast-check";
import { expect, it } from "vitest";
import { sharesFile } from "./overlap";
import { planWaves } from "./waves";

const unit = (id, files = [id], ...dependsOn) => ({ id, files, dependsOn });

it.each([
  ["fills a wave to the cap", [unit("a"), unit("b"), unit("c")], "ab c"],
  ["waits for a dependency that is written later", [unit("a", ["a"], "b"), unit("b")], "b a"],
  ["parts tasks on one file", [unit("a", ["x"]), unit("b", ["x"]), unit("c")], "ac b"],
  ["parts a glob from a file that it matches", [unit("a", ["src/*.ts"]), unit("b", ["src/x.ts"])], "a b"],
  ["goes back to a wave with room", [unit("a"), unit("b", ["b"], "a"), unit("c", ["c"], "b"), unit("d")], "ad b c"],
  ["ignores an unknown dependency", [unit("a", ["a"], "nobody")], "a"],
])("%s", (_, units, expected) => {
  expect(planWaves(units, 2)).toEqual({ waves: expected.split(" ").map((wave) => [...wave]), unscheduled: [] });
});

it("leaves out a cycle and what waits for it", () => {
  const units = [unit("a", [], "b"), unit("b", [], "a"), unit("c", [], "b"), unit("d"), unit("e", [], "e")];
  expect(planWaves(units, 3)).toEqual({ waves: [["d"]], unscheduled: ["a", "b", "c", "e"] });
});

const FILES = [
  "a.ts",
  "./a.ts",
  "b.md",
  "src",
  "src/",
  "src/a.ts",
  "src/b.ts",
  "src/*.ts",
  "**/*.md",
  "{src,lib}/b.*",
  "lib/c",
];
const drawn = fc.record({ files: fc.subarray(FILES, { maxLength: 2 }), links: fc.array(fc.nat(), { maxLength: 3 }) });
const acyclicPlans = fc
  .array(drawn, { minLength: 1, maxLength: 25 })
  .map((rows) =>
    rows.map(({ files, links }, at) => unit(`T${at}`, files, ...(at ? links.map((n) => `T${n % at}`) : []))),
  )
  .chain((units) => fc.shuffledSubarray(units, { minLength: units.length }));

it("respects dependencies, the cap and shared files, and takes the earliest wave that does", () => {
  fc.assert(
    fc.property(acyclicPlans, fc.integer({ min: 1, max: 5 }), (units, cap) => {
      const { waves, unscheduled } = planWaves(units, cap);
      const filesOf = (id) => units.find((other) => other.id === id).files;
      const waveOf = (id) => waves.findIndex((wave) => wave.includes(id));
      const clashes = (id, wave) => wave.some((other) => other !== id && sharesFile(filesOf(id), filesOf(other)));

      expect([waves.flat().sort(), unscheduled]).toEqual([units.map(({ id }) => id).sort(), []]);
      expect(waves.filter(({ length }) => length < 1 || length > cap)).toEqual([]);
      for (const { id, dependsOn } of units) {
        const [own, earliest] = [waveOf(id), Math.max(-1, ...dependsOn.map(waveOf)) + 1];
        expect(own).toBeGreaterThanOrEqual(earliest);
        expect(clashes(id, waves[own])).toBe(false);
        expect(waves.slice(earliest, own).filter((wave) => wave.length < cap && !clashes(id, wave))).toEqual([]);
      }
      const reworded = units.map(({ id, files, dependsOn }) => unit(id, files.toReversed(), ...dependsOn.toReversed()));
      expect(planWaves(reworded, cap).waves).toEqual(waves);
    }),
  );
});

it("schedules a chain of 5,000 tasks that is written backwards", () => {
  const units = Array.from({ length: 5000 }, (_, at) => unit(`T${at}`, [`src/${at}/*.ts`], `T${at + 1}`));
  expect(planWaves(units, 3).waves).toEqual(units.map(({ id }) => [id]).reverse());
});
