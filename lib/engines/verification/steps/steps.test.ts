// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a request writes its placeholders so.
import fc from "fast-check";
import { expect, test } from "vitest";
import { call } from "@/testing/scenarios";
import { confined, evidencePlaces } from "./evidence-paths";
import { commandMismatches, jsonMismatch, replyMismatches } from "./expect";
import { summariseSpec } from "./playwright-report";
import { fillCall, fillCommand, fillExpectation, savedValue } from "./values";

const reply = (status, json, headers = {}) => ({
  status,
  headers,
  json,
  body: JSON.stringify(json) ?? "",
  failure: null,
});
const ran = (more) => ({ ending: "exited", exitCode: 0, stdout: "", stderr: "", ...more });

test.each([
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, null],
  [{ a: { b: 1 } }, { a: { b: "1" } }, 'a.b should be 1, but is "1"'],
  [{ a: null }, {}, "a is missing"],
  [{ constructor: {} }, {}, "constructor is missing"],
  [{}, [], "the JSON should be {}, but is []"],
  [[{}, { a: 1 }], [{ a: 1 }, { a: 2 }], null],
  [[1, 1], [1, 2], "the JSON lacks an item like 1: it is [1,2]"],
  [{ a: [] }, { a: [1] }, "a has 1 item, not none"],
])("expecting %j of %j: %s", (expected, actual, mismatch) => {
  expect(jsonMismatch(expected, actual)).toBe(mismatch);
});

test("any JSON holds itself, in any order and beside other things", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 3 }), { minLength: 1 }), (items) => {
      expect(jsonMismatch({ items }, { items: [0, ...[...items].reverse()], more: 1 })).toBeNull();
    }),
  );
});

test("each mismatch of a reply or a command is one line that names both sides", () => {
  const expected = { status: [200, 201], headers: { ETag: "x", "Content-Type": "json" }, json: { a: 1 }, body: "A1" };
  expect(
    replyMismatches(expected, { ...reply(404, undefined, { "content-type": "text/html" }), body: "no\nsuch" }),
  ).toEqual([
    "the status is 404, not 200 or 201 (no such)",
    "the header ETag is missing",
    'the header Content-Type lacks "json": it is "text/html"',
    'the body is not JSON: it is "no\\nsuch"',
    'the body lacks "A1": it is "no\\nsuch"',
  ]);
  expect(commandMismatches({ stdout: "a\nb" }, ran({ stdout: "a\r\nb" }))).toEqual([]);
  expect(commandMismatches({}, ran({ exitCode: 1, stderr: "boom\n" }))).toEqual(["the exit code is 1, not 0 (boom)"]);
  expect(commandMismatches({ exit: 1 }, ran({ ending: "timed_out" }))).toEqual(["the command ran out of time"]);
});

test("with no status given, an error fails unless the step describes a refusal's body", () => {
  const holds = (expected, status) => replyMismatches(expected, reply(status, { error: "no" })).length === 0;
  expect([302, 404, 500].map((status) => holds({}, status))).toEqual([true, false, false]);
  expect([302, 404, 500].map((status) => holds({ body: "no" }, status))).toEqual([true, true, false]);
});

test("a secret is hidden before a line is cut", () => {
  const secret = "s".repeat(500);
  const lines = commandMismatches({ stdout: "x" }, ran({ stdout: secret }), (text) => text.replace(secret, "[hidden]"));
  expect(lines).toEqual(['standard output lacks "x": it is "[hidden]"']);
});

test("values are filled in as each place needs, and only once", () => {
  const values = { id: 7, name: "a/b ${id}", next: "/a?b=c" };
  const json = { id: "${id}", text: ["#${id} ${name}", "${other}", "${constructor}"] };
  expect(fillCall(call("PUT", "${next}&d=${name}", { json, headers: { a: "${id}" } }), values)).toEqual(
    call("PUT", "/a?b=c&d=a%2Fb%20%24%7Bid%7D", {
      json: { id: 7, text: ["#7 a/b ${id}", "${other}", "${constructor}"] },
      headers: { a: "7" },
    }),
  );
  const form = call("POST", "/", {
    body: "to=${next}",
    headers: { "Content-Type": "application/x-www-form-urlencoded" },
  });
  expect(fillCall(form, values).body).toBe("to=%2Fa%3Fb%3Dc");
  const expected = { status: [200], body: "${id}", json: { id: "${id}" } };
  expect(fillExpectation(expected, values)).toEqual({ status: [200], body: "7", json: { id: 7 } });
});

test.each([
  ["a ${id} ${HOME}", 'a "${SAVED_id}" ${HOME}'],
  [`a "it's \${id}"`, `a "it's \${SAVED_id}"`],
  [`a '{"id":\${id}}'`, `a '{"id":'"\${SAVED_id}"'}'`],
  ['a "$(b ${id}) ${id}"', 'a "$(b "${SAVED_id}") ${SAVED_id}"'],
  ["a \\${id} \\' ${id}", 'a \\${id} \\\' "${SAVED_id}"'],
])("the shell line %s refers to its value", (command, line) => {
  expect(fillCommand(command, { id: "$(x)", unused: 1 })).toEqual({ line, env: { SAVED_id: "$(x)" } });
});

test("a value is saved from the JSON, or else from the reply itself", () => {
  const answer = reply(201, { data: [{ id: 0 }] }, { location: "/a/1", "set-cookie": "a=1; HttpOnly\nb=2" });
  const fields = ["data.0.id", "$.data[0].id", "json.data.0.id", "headers.Location", "cookies", "data.constructor"];
  expect(fields.map((field) => savedValue(answer, field))).toEqual([0, 0, 0, "/a/1", "a=1; b=2", undefined]);
  expect(savedValue(ran({ stdout: "T-1\n" }), "stdout")).toBe("T-1");
});

test("evidence goes where it is wanted, never over an earlier round and never out of the folder", () => {
  const transcript = (wish, round = 0) => evidencePlaces("a", wish, round).transcript;
  expect([transcript("./x//a.log"), transcript("x"), transcript("x.png"), transcript("a.log", 2)]).toEqual([
    "x/a.log",
    "x/a.txt",
    "evidence/round-0/a.txt",
    "evidence/round-2/requested/a.log",
  ]);
  expect(transcript("verification/state.json")).toBe("evidence/round-0/a.txt");
  const path = fc.string({ unit: fc.constantFrom("..", ".", "/", "a", "\\", "\0", ".git") });
  fc.assert(
    fc.property(path, path, (id, wish) => {
      const { transcript, fallback, folder } = evidencePlaces(id, wish, 0);
      for (const place of [transcript, fallback, folder]) expect(confined(place)).toBe(place);
    }),
  );
  expect(["../a", "/a", "a/../../b", ".git/config", "."].map(confined)).toEqual(Array(5).fill(null));
});

test("a spec proves nothing if it skips every test, or passes only when retried", () => {
  const of = (status) => ({ title: "pays", tests: [{ status, results: [{ errors: [{ message: "\x1b[2mlate" }] }] }] });
  const summary = (...statuses) =>
    summariseSpec(JSON.stringify({ suites: [{ suites: [{ specs: statuses.map(of) }] }] }));
  expect(summary("skipped")).toEqual({ passed: 0, problems: ["the spec ran no test, and skipped 1 test"] });
  expect(summary("expected", "skipped", "flaky")).toEqual({ passed: 1, problems: ['"pays" failed: late'] });
  expect(summariseSpec("{}")).toBeNull();
});
