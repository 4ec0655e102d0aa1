import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { offerStack } from "./stack";

const limits = { ...DEFAULT_SETTINGS, stacked_pr_loc: 100 };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function offer(lines, stacking = "stack", { settings = limits, isValid = () => true } = {}) {
  const measure = (from, to) => (isValid(to) ? { files: to - from, lines: sum(lines.slice(from, to)) } : null);
  return offerStack(Object.keys(lines), measure, settings, stacking);
}

it("puts every item in one layer, in order, with each layer under both limits and no room for the next item", () => {
  const settings = { ...limits, stacked_pr_files: 5, stacked_pr_max_layers: 50 };
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 1, maxLength: 40 }), (lines) => {
      const { layers, obstacle } = offer(lines, "stack", { settings });
      expect(obstacle).toBeNull();
      expect(layers.flatMap(({ items }) => items)).toEqual(Object.keys(lines));
      for (const [index, layer] of layers.entries()) {
        expect(layer.lines < 100 && layer.files < 5).toBe(true);
        const next = layers[index + 1]?.items[0];
        if (next) expect(layer.lines + lines[next] >= 100 || layer.files === 4).toBe(true);
      }
    }),
  );
});

it.each([
  [6, "stack", false, null],
  [7, "stack", true, /must be allowed/],
  [8, "long_stack", false, null],
  [9, "long_stack", false, /more than 8/],
])("a stack of %i, chosen as %s", (count, stacking, needsOverride, obstacle) => {
  expect(offer(Array(count).fill(60), stacking)).toMatchObject({
    needsOverride,
    obstacle: obstacle && expect.stringMatching(obstacle),
  });
});

it("refuses an item that is too large by itself, and never ends a layer where the suite would be invalid", () => {
  expect(offer([10, 100]).obstacle).toMatch(/never split/);
  const { layers } = offer([30, 30, 30, 30], "stack", { isValid: (end) => end !== 3 });
  expect(layers.map(({ items }) => items.length)).toEqual([2, 2]);
});

it("is an offer under ask, and compulsory under on", () => {
  expect(offer([60, 60], "single").isChosen).toBe(false);
  expect(offer([60, 60], "single", { settings: { ...limits, stacked_pr: "on" } }).isChosen).toBe(true);
});
