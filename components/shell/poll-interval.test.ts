import { expect, test } from "vitest";
import { pollInterval } from "./poll-interval";

test.each([
  [1, false, 3000],
  [1, true, 500],
  [5, true, 500],
  [8, true, 2000],
  [8, false, 3000],
  [50, true, 12_500],
  [50, false, 12_500],
])("with %i people watching and busy %s, a page polls every %i ms", (watchers, isBusy, ms) => {
  expect(pollInterval({ watchers, isBusy })).toBe(ms);
});
