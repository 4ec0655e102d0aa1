import { expect, it } from "vitest";
import { anEvent, FILED_AT, failed, filed, resolved } from "@/testing/builders";
import { readEventLog } from "./event-log";

it.each([
  ["a filing alone", [filed("a")], 1],
  ["its resolution", [filed("a"), resolved("a")], 0],
  ["a resolution written first", [resolved("a"), filed("a")], 0],
  ["the same instant in another zone", [filed("a"), resolved("a", "2026-04-10T10:00:00.000+02:00")], 0],
  ["zones without a colon", [filed("a", "2026-04-10T08:00:00+0000"), resolved("a", "2026-04-10T03:00:00-0500")], 0],
  ["another instant", [filed("a"), resolved("a", "2026-04-10T08:00:01Z")], 1],
  ["another microsecond", [filed("a"), resolved("a", "2026-04-10T08:00:00.000001Z")], 1],
  ["another test's resolution", [filed("a"), resolved("b")], 1],
  ["a second filing", [filed("a"), resolved("a"), filed("a", "2026-04-12T00:00:00Z")], 1],
])("counts open regressions after %s", (_, lines, open) => {
  const { regressions, unreadable } = readEventLog(lines.join("\n"));
  expect(unreadable).toEqual([]);
  expect(regressions.filter(({ resolvedAt }) => !resolvedAt)).toHaveLength(open);
});

it("reads blank lines, unknown types, objects run together and no final newline", () => {
  const log = readEventLog(`\r\n${anEvent("novel", { text: '"}{' })}${filed("a")} ${filed("b")}\r\n\n${resolved("a")}`);
  expect(log).toMatchObject({ unreadable: [], regressionEvents: 3 });
  expect(log.regressions).toMatchObject([
    { testId: "a", line: 2 },
    { testId: "b", filedAt: FILED_AT, resolvedAt: null },
  ]);
});

it.each([
  filed("a").slice(0, -9),
  `${filed("a")}{"timestamp":`,
  "<<<<<<< HEAD",
  "[]",
  anEvent("qa_regression_filed", {}),
  anEvent("qa_regression_resolved", { test_id: "a" }),
  filed("a", "yesterday"),
])("cannot read %s", (line) => {
  expect(readEventLog(`${filed("z")}\n\n${line}\n`).unreadable).toMatchObject([{ line: 3 }]);
});

it("passes over a passing run only if its line is whole and holds nothing else", () => {
  const run = anEvent("qa_execution_completed", { stack_manifest: { api: "c" }, test_count: 10 });
  expect(readEventLog(`${run}\n${run}${filed("a")}\n`).regressions).toMatchObject([{ line: 2 }]);
  for (let at = 0; at < run.length; at++) {
    for (const put of ["", '"', "\\", "\t", "0", "}"]) {
      const line = run.slice(0, at) + put + run.slice(at + 1);
      // A leading space takes the line past the shortcut, to the parser.
      expect(readEventLog(`${line}\n`)).toEqual(readEventLog(` ${line}\n`));
    }
  }
});

it("skips a damaged failure, which hides no regression, and sorts the rest", () => {
  const log = readEventLog([failed(["a"], 2), anEvent("qa_execution_failed", {}), failed(["a"], 1)].join("\n"));
  expect(log).toMatchObject({ unreadable: [], skipped: [{ line: 2 }], failedExecutions: [{ line: 3 }, { line: 1 }] });
});
