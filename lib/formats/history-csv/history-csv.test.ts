import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { durationOf } from "./durations";
import { mappingFor } from "./mapping";
import { inOrder } from "./order";
import { previewOf } from "./preview";
import { runsOf } from "./runs";
import { readTable } from "./table";
import { timeOf } from "./times";

const NOW = Date.parse("2026-06-01T12:00:00Z");

function read(content, changes = {}) {
  const table = readTable(Buffer.from(content));
  return inOrder(runsOf(table, { ...mappingFor(previewOf(table)), ...changes }, NOW), NOW);
}

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
  (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1"),
];

test("a table reads the same however it was saved", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé€,;|" \t'), maxLength: 6 }).map((text) => `a${text}z`);
  const saving = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    record_delimiter: fc.constantFrom("\n", "\r\n", "\r", "\n\n", "  \r\n"),
    quoted: fc.boolean(),
  });
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(rows, saving, fc.constantFrom(...ENCODINGS), (cells, options, encode) => {
      const table = readTable(encode(stringify([["run", "test", "outcome"], ...cells], options)));
      expect(table.rows.map((row) => row.cells)).toEqual(cells);
    }),
  );
});

test.each([
  "2026-03-14 15:04:00",
  "2026-03-14T16:04:00.000+01:00",
  "2026-03-14 10:04:00 -0500 UTC",
  "2026/3/14 15:04",
  "14.03.26 15:04",
  "14/03/2026, 3:04 PM",
  "14-Mar-2026 15:04",
  "March 14th, 2026 at 3:04 p.m.",
  "Sat, 14 Mar 2026 15:04:00 GMT",
  "Sat Mar 14 15:04:00 UTC 2026",
  "20260314T150400Z",
  "1773500640",
  "1773500640000",
  "46095,627777778",
])("%s is a time", (text) => expect(timeOf(text, "day_first")).toBe(Date.parse("2026-03-14T15:04Z")));

test.each(["2026-02-30", "2026-03-14 25:00", "2026-03-14 15:04 CET", "soon", "15:04"])("%s is no time", (text) =>
  expect(timeOf(text, null)).toBeNull(),
);

test.each([
  ["1,024.5", ".", 1_024_500],
  ["1.024,5", ",", 1_024_500],
  ["1 024,5", ",", 1_024_500],
  ["120 ms", null, 120],
  ["1m30s", null, 90_000],
  ["0:01:30.5", null, 90_500],
  ["1e-3", null, 1],
  ["1,5", ".", null],
  ["-1", null, null],
  [".", null, null],
])("%s with the mark %s lasts %s ms", (text, mark, ms) => expect(durationOf(text, "s", mark)).toBe(ms));

test.each([
  [
    "Id;Name;Duration;LastRun;LastResults;Verdict;Cycle\n1;7;57;2020-02-13;[];1;1",
    "test 1 duration 2 time 3 outcome 5 run 6",
  ],
  [
    "build_id,classname,TEST NAME,time,status,sha\n1,A,b,0.5,pass,abcdef1",
    "run 0 suite 1 test 2 duration 3 outcome 4 commit 5",
  ],
  ["Run,Test,Passed,Time,Error message\n1,b,1,2020-02-13 10:00,", "run 0 test 1 outcome 2 time 3 message 4"],
])("columns are guessed from %j", (text, expected) => {
  const guesses = Object.entries(previewOf(readTable(Buffer.from(text))).guessed).sort(([, a], [, b]) => a - b);
  expect(guesses.flat().join(" ")).toBe(expected);
});

test.each([
  ["verdict", "1", "failed"],
  ["is_failed", "TRUE", "failed"],
  ["success", "0", "failed"],
  ["result", "true", "passed"],
])("under %s, %s is guessed to mean %s", (header, value, outcome) => {
  expect(read(`run,test,${header}\n1,a,${value}`)[0].results[0].outcome).toBe(outcome);
});

test("a title above the header is passed over", () => {
  expect(read("Results, March;;\n;;\nrun;test;status\n1;a;ok")).toEqual(read("run,test,status\n1,a,ok"));
});

test("one cell settles how the others in its column are spelled", () => {
  const [first] = read("run;test;status;date;seconds\n1;a;ok;3/4/2026;1,250\n2;a;ok;3/14/2026;0,160");
  expect([first.time, first.results[0].durationMs]).toEqual([Date.parse("2026-03-04"), 1250]);
});

test.each([
  ["10,2026-01-02\n9,2026-01-02\n8,2026-01-01", "8 9 10"],
  ["c,2026-01-02\nb,2026-01-02\na,2026-01-01", "a b c"],
  ["30,2026-01-01\n10,2026-01-03\n20,2026-01-02", "30 20 10"],
  ["z,\ny,\nx,", "z y x"],
])("the runs %j are put in order", (rows, order) => {
  const runs = read(`run,date,test,status\n${rows.replace(/$/gm, ",a,ok")}`);
  expect(runs.map(({ name }) => name).join(" ")).toBe(order);
  expect(runs[0].time < runs[1].time && runs[1].time < runs[2].time && runs[2].time <= NOW).toBe(true);
});

test.each([
  ["1,a,ok,3/4/2026,1,", 'Line 2: "3/4/2026" could have the day or the month first'],
  ['1,a,ok,,"1,024",', 'Line 2: "1,024" could have decimals or thousands'],
  ['1,"a\nb",ok,,,\n\n1,c,meh,,,', 'Line 5: say what the outcome "meh" means'],
  ["1,a,ok,,,\n1,b,ok", "Line 3: it has 3 cells"],
  ['1,a,ok,,,\n1,"b,ok,,,', "Line 3: a quote is never closed"],
  [",a,ok,,,", "Line 2: it names no run"],
  ["1,a,ok,2031-01-01,,", "is in the future"],
  ["1,a,ok,,,abcdef1\n1,b,ok,,,abcdef2", 'Line 3: run "1" had the commit "abcdef1"'],
  ["", "no rows"],
])("%j is refused", (rows, cause) => {
  const columns = { run: 0, test: 1, outcome: 2, time: 3, duration: 4, commit: 5 };
  expect(() => read(`run,test,status,date,duration,commit\n${rows}`, { columns })).toThrow(cause);
});
