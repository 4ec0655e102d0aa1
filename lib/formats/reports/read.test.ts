import { expect, test } from "vitest";
import { reportOf } from "@/testing/read-report";
import { UnreadableReport } from "./read";

const xml = (label) => `<?xml version="1.0" encoding="${label}"?>\n<testsuite><testcase name="café"/></testsuite>`;
const json = JSON.stringify({ results: { tests: [{ name: "café", status: "passed" }] } }, null, 2);
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["a BOM against the label", `\uFEFF${xml("ISO-8859-1")}`],
  ["a label of UTF-16 on UTF-8", xml("UTF-16")],
  ["an unknown label", xml("Cp-nothing")],
  ["Latin-1", Buffer.from(xml("ISO-8859-1"), "latin1")],
  ["UTF-16 with a BOM", utf16(`\uFEFF${xml("UTF-8")}`)],
  ["UTF-16 without one", utf16(json)],
  ["big-endian UTF-16 without one", utf16(xml("UTF-16")).swap16()],
  ["blank lines first", `\r\n\r\n  ${xml("UTF-8")}`],
  ["a log before XML", `[INFO] 1 < 2\n${xml("UTF-8")}`],
  ["a log around JSON", `> shop@1.0.0 test\n> jest --json\n\n${json}\nDone in 3s.\n`],
])("%s reads as the clean file does", async (_, content) => {
  expect((await reportOf(content, 3)).results).toMatchObject([{ title: "café", outcome: "passed" }]);
});

test.each([
  ["", "It is empty"],
  ["PK\u0003\u0004", "It is a zip archive. Unpack it"],
  ['<test-run id="2"/>', "It is an NUnit report. Write JUnit XML instead"],
  ['<TestRun xmlns="x"/>', "TRX"],
  ["<assemblies/>", "xUnit.net"],
  ["<testng-results/>", "TestNG"],
  ["<!doctype html>\n<html lang=en><meta charset=utf-8>", "an HTML page"],
  ["<coverage><project/></coverage>", "Clover"],
  ["<suites/>", "Its root element is <suites>"],
  ["TAP version 13\nok 1 - a", "TAP output"],
  ["=== RUN   TestA", "Run go test -json instead"],
  ['{"stats":{"suites":1}}', "Mocha's JSON"],
  ['{"name":"shop","files":["dist"]}', "JSON, but in no known format"],
  ["[]", "JSON, but in no known format"],
  ['{"a":1}\n{"a":2}\n', "several JSON documents"],
  ["hello", "neither XML nor JSON"],
  ['<?xml version="1.0"?>', "cut short"],
  ["<testsuite>\n<testcase></testsuite>", "line 2 has </testsuite> where </testcase> belongs"],
  ['<!DOCTYPE a [<!ENTITY b "c">]><testsuite name="&b;"/>', "declares XML entities"],
  ["<testsuite>".repeat(201), "more than 200 levels of nesting"],
  ["[".repeat(201), "more than 200 levels of nesting"],
  [`<testsuite ${'a="b" '.repeat(200_000)}`, "characters in one tag"],
])("refuses by name what it cannot read (%#)", async (content, cause) => {
  const refusal = await reportOf(content).catch((error) => error);
  expect(refusal).toBeInstanceOf(UnreadableReport);
  expect(refusal.message).toContain(cause);
});

test("messages get shorter when there are very many", async () => {
  const failure = (_, at) => `<testcase name="${at}"><failure>${"x".repeat(4000)}</failure></testcase>`;
  const { results, notes } = await reportOf(`<testsuite>${Array.from({ length: 2001 }, failure).join("")}</testsuite>`);
  expect([results[0], results[2000]].map(({ message }) => message.length)).toEqual([4000, 200]);
  expect(notes).toEqual(["There are so many failures that the later messages were cut."]);
});
