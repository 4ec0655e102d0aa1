import { expect, it } from "vitest";
import { findOpenRegression, openRegressionReason } from "./open-regression";

it("finds its own sentence in a longer text, unless the time cannot be shown", () => {
  const filed = { filedAt: "2026-04-24T10:00:00+02:00", task: "FEAT-2026-0101/T01" };
  expect(findOpenRegression(`a: ${openRegressionReason(filed)}.`)).toEqual({ ...filed, before: "a: ", after: "." });
  expect(findOpenRegression(openRegressionReason({ ...filed, filedAt: "soon" }))).toBeNull();
  expect(findOpenRegression("it failed lately")).toBeNull();
});
