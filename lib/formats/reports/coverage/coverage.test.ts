import { expect, test } from "vitest";
import { reportOf } from "@/testing/read-report";

test("LCOV counts each line once, though two records list its file", async () => {
  const record = (file, lines) => `TN:\r\nSF:${file}\r\n${lines.replaceAll(" ", "\r\n")}\r\nend_of_record\r\n`;
  const lcov = [
    record("a.js", "DA:1,3 DA:2,0 DA:900,0 BRDA:1,0,0,- BRDA:1,0,1,2 LF:77 LH:77"),
    record("a.js", "DA:1,0 DA:2,1,checksum"),
    record("b.js", "LF:10 LH:4"),
  ].join("");
  expect(await reportOf(lcov)).toMatchObject({
    format: "lcov",
    lines: { covered: 6, total: 13 },
    branches: { covered: 1, total: 2 },
  });
  expect(await reportOf(lcov.replaceAll("\n", ""))).toEqual(await reportOf(lcov));
  await expect(reportOf(lcov.slice(0, -8))).rejects.toThrow(/cut short/);
  await expect(reportOf(record("a.js", "DA:1,x"))).rejects.toThrow(/line 3 lacks a number/);
});

test("Cobertura gives its own totals, or else counts its lines", async () => {
  const lines = '<lines><line number="1" hits="2" condition-coverage="50% (1/2)"/><line number="2" hits="0"/></lines>';
  const cobertura = (totals) =>
    `<!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage ${totals}><packages><package><classes>
      <class filename="a.py"><methods><method>${lines}</method></methods>${lines}</class>
    </classes></package></packages></coverage>`;
  expect(await reportOf(cobertura(""))).toMatchObject({
    format: "cobertura",
    lines: { covered: 1, total: 2 },
    branches: { covered: 1, total: 2 },
  });
  expect((await reportOf(cobertura('lines-covered="7" lines-valid="9"'))).lines).toEqual({ covered: 7, total: 9 });
});
