// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a request writes its placeholders so.
import { expect, test } from "vitest";
import { httpStep, scenarioOf } from "@/testing/scenarios";
import { store, toySubject } from "@/testing/toy-subject";
import { deriveProbes } from "./derive";
import { Lessons } from "./lessons";
import { carryOut } from "./run";

const headers = { authorization: "Bearer t" };
const ORDER = { sku: "A1", quantity: 2, note: "Ring twice" };
const create = (json = ORDER) => httpStep("POST", "/orders", { headers, json }, { status: [201] }, { order: "id" });
const update = httpStep("PUT", "/orders/${order}", { headers, json: { ...ORDER, note: "Ring once" } });

async function probe(quirks, requirements = "", steps = [create()]) {
  const subject = toySubject(quirks, [{ ...steps[0].call.json, id: 1 }]);
  const lessons = new Lessons();
  const results = [];
  for (const scenario of deriveProbes({ requirements, scenarios: [scenarioOf("order", steps)] }))
    results.push({ rule: scenario.probe.rule, ...(await carryOut(scenario, subject, lessons)) });
  const found = results.flatMap(({ rule, issues: [issue] }) => (issue ? `${rule} ${issue.severity}` : []));
  return { results, found: [...new Set(found)], calls: subject.calls };
}

/** Answers a signed-in POST to the collection. */
const posting = (answer) => ({
  answer: (it) => (it.method === "POST" && !it.id && it.token === "Bearer t" ? answer(it.body, it.orders) : undefined),
});
const reading = (answer) => ({
  answer: (it) => (it.method === "GET" && it.id ? answer(it.orders[it.id - 1]) : undefined),
});
const isUsual = (body) => body?.sku === "A1" && body.quantity === 2 && body.note?.length < 99;
const once = (body, orders) => (orders.some(({ note }) => note === body.note) ? [409, {}] : store(orders, body));
const tolerating = (isTolerated, change = (body) => body) =>
  posting((body, orders) => (body && isTolerated(body) ? once(change(body), orders) : undefined));
const forget = (orders) => void orders.splice(0);
const forgetting = { onKill: forget, onStop: forget };
const writing = (path, textOf = JSON.stringify) => ({
  ...forgetting,
  files: (orders) => [{ path, text: textOf(orders) }],
});
const parameterOf = (path) => decodeURIComponent(path.replace(/^\/\w+(\/|\?q=)/, ""));
const serving = (route, answer) => ({
  answer: ({ path }) => (path.startsWith(route) ? answer(parameterOf(path)) : undefined),
});
const keyless = posting((body, orders) => (isUsual(body) ? store(orders, body) : undefined));

test.each([
  ["a 500 for an unknown id", reading((order) => (order ? undefined : [500, {}])), "unknown-id CRITICAL"],
  ["null for an unknown id", reading((order) => [200, order ?? null]), "unknown-id CRITICAL"],
  [
    "a crash on an unknown product",
    posting((body) => (body && typeof body.sku === "string" && body.sku.length > 2 ? "crash" : undefined)),
    "unknown-id CRITICAL",
  ],
  [
    "any credential will do",
    { answer: (it) => (it.token === "Bearer wrong" ? store(it.orders, it.body) : undefined) },
    "missing-credential CRITICAL",
  ],
  [
    "any method will do",
    { answer: (it) => (it.method.length > 4 ? store(it.orders, it.body) : undefined) },
    "wrong-method CRITICAL",
  ],
  ["a hang on a huge value", posting((body) => (body?.note?.length > 999 ? "hang" : undefined)), "huge-input CRITICAL"],
  [
    "text cut short, and the reply admits it",
    tolerating(
      (body) => body.note?.length > 999,
      (body) => ({ ...body, note: body.note.slice(0, 50) }),
    ),
    "huge-input LOW",
  ],
  [
    "a trace in a refusal",
    posting((body) => (body === null ? [400, { stack: "at read (/app/a.js:1:2)" }] : undefined)),
    "wrong-type CRITICAL",
  ],
  ["a word kept as a quantity", tolerating((body) => body.quantity === "plenty"), "wrong-type CRITICAL"],
  [
    "a word stored as null",
    tolerating(
      (body) => body.quantity === "plenty",
      (body) => ({ ...body, quantity: null }),
    ),
    "wrong-type CRITICAL",
  ],
  [
    "a record made from nothing",
    posting((body, orders) => (JSON.stringify(body) === "{}" ? store(orders, body) : undefined)),
    "empty-input CRITICAL",
  ],
  [
    "a body over the Spec's limit",
    tolerating((body) => body.note?.length > 1e6),
    "huge-input CRITICAL",
    "A body is at most 64 KB.",
  ],
  [
    "JSON joined from strings",
    reading((order) => order && [200, `{"id":${order.id},"note":"${order.note}"}`]),
    "quotes CRITICAL",
  ],
  [
    "a tag in a search that only the Spec names",
    serving("/search", (text) => [200, `<p>${text}</p>`]),
    "markup CRITICAL",
    "The page /search?q=bell finds orders.",
  ],
  [
    "a route for files that only the Spec names",
    serving("/files", (name) => (name === "../marker" ? [200, "a secret"] : [404, {}])),
    "path-segments CRITICAL",
    "`GET /files/:name` gives a leaflet.",
  ],
  [
    "a 500 for an unknown id on a page that only the Spec names",
    serving("/receipts", (id) => [id.length < 9 ? 200 : 500, { total: 5 }]),
    "unknown-id CRITICAL",
    "GET /receipts/{id} gives the total.",
  ],
  ["records lost in a kill, and kept in a clean restart", { onKill: forget }, "killed-midway CRITICAL"],
  ["records that never reach the database", writing("shop.db-journal", () => ""), "killed-midway CRITICAL"],
  ["a store that is never read again", writing("data/orders.json"), "killed-midway LOW"],
  [
    "an empty shelf inside a 200",
    posting((body) => (body?.quantity === 99 ? [200, { error: "Sold out." }] : undefined)),
    "error-inside CRITICAL",
  ],
  ["a negative quantity", tolerating((body) => body.quantity < 0), "out-of-range CRITICAL"],
  [
    "a negative quantity that the Spec forbids",
    tolerating((body) => body.quantity < 0),
    "out-of-range CRITICAL",
    "The quantity is positive.",
  ],
  ["no note, which the Spec requires", {}, "empty-input CRITICAL", "A note is required."],
  [
    "quotes taken out",
    tolerating(isUsual, (body) => ({ ...body, note: body.note.replace("'", "") })),
    "quotes CRITICAL",
  ],
  ["a tag in a page", reading((order) => order && [200, `<p>${order.note}</p>`]), "markup CRITICAL"],
  [
    "a file read by a path",
    posting((body) => (body?.note === "../marker" ? [201, { text: "a secret" }] : undefined)),
    "path-segments CRITICAL",
  ],
  ["a record left by a dropped request", { onDrop: (orders) => orders.push({ id: 0 }) }, "dropped-upload CRITICAL"],
  [
    "a record left pending by a kill",
    { onKill: (orders) => void orders.push({ ...ORDER, id: 0, status: "pending" }) },
    "killed-midway CRITICAL",
  ],
  ["a store that will not open", { onKill: () => "It exited with 1." }, "killed-midway CRITICAL"],
  ["records lost, which the Spec says persist", forgetting, "killed-midway CRITICAL", "Orders persist."],
  [
    "a refusal inside a 200",
    posting((body) => (body?.quantity === 0 ? [200, { ok: false }] : undefined)),
    "error-inside CRITICAL",
  ],
  [
    "a 201 with nothing stored",
    posting((body) => (isUsual(body) ? [201, { ...body, id: 77 }] : undefined)),
    "no-effect CRITICAL",
  ],
  [
    "an odd order dropped in silence",
    posting((body) => (body?.quantity === 0 ? [201, { id: 7777 }] : undefined)),
    "no-effect CRITICAL",
  ],
  ["a second record from a repeat", keyless, "sent-twice CRITICAL"],
])("finds %s, with that rule alone", async (_, quirks, expected, requirements = "") => {
  expect((await probe(quirks, requirements)).found).toEqual([expected]);
});

test("looks for a tag on a page that only the Spec names", async () => {
  const answer = ({ id, orders }) => (id === "board" ? [200, `<p>${orders.at(-1).note}</p>`] : undefined);
  expect((await probe({ answer })).found).toEqual([]);
  expect((await probe({ answer }, "`GET /orders/board` shows the last.")).found).toEqual(["markup CRITICAL"]);
});

test("finds an update that is echoed and not stored", async () => {
  const answer = ({ method, id, token, body, orders }) =>
    method === "PUT" && token === "Bearer t" && orders[id - 1] && isUsual(body) ? [200, body] : undefined;
  const { found, results } = await probe({ answer }, "", [create(), update]);
  expect(found).toEqual(["no-effect CRITICAL"]);
  expect(results.find(({ status }) => status === "failed").actual).toContain("still shows the old note");
});

test("finds an update that does nothing, where only a page shows the record", async () => {
  const pages = reading((order) => order && [200, `<p>${order.note?.replaceAll("<", "&lt;")}</p>`]);
  const answer = (it) =>
    it.method === "PUT" && it.token === "Bearer t" && it.orders[it.id - 1] && isUsual(it.body)
      ? [200, "<p>Saved</p>"]
      : pages.answer(it);
  expect((await probe({ answer }, "", [create(), update])).found).toEqual(["no-effect CRITICAL"]);
});

test("a word that breaks a numeric input is no injection", async () => {
  const answer = ({ path }) => (/limit=-?\d*[^\d&-]/.test(path) ? [500, {}] : [200, []]);
  const { found } = await probe({ answer }, "", [httpStep("GET", "/orders?limit=5")]);
  expect(found.filter((each) => /markup|quotes|wrong-type/.test(each))).toEqual(["wrong-type CRITICAL"]);
});

test.each([
  ["where no other word is taken", /^(\d+|NaN)$/, ["wrong-type CRITICAL"]],
  ["and not where any word is", /./, []],
])("NaN in a result is a fault %s", async (_, taken, expected) => {
  const answer = ({ path }) => {
    const [, size = ""] = /size=(\w*)/.exec(path) ?? [];
    return taken.test(size) ? [200, { size }] : [400, {}];
  };
  const { found } = await probe({ answer }, "", [httpStep("GET", "/boxes?size=5")]);
  expect(found.filter((each) => each.startsWith("wrong-type"))).toEqual(expected);
});

test("a repeat carries the key that only the Spec names", async () => {
  const { calls, results } = await probe(
    keyless,
    "Each POST creates a new order, unless it repeats an Idempotency-Key.",
  );
  const keys = calls.flatMap((call) => call.headers["Idempotency-Key"] ?? []);
  expect(keys).toEqual([keys[0], keys[0]]);
  expect(results.find(({ status }) => status === "failed").actual).toContain("the same idempotency key");
});

test.each([
  ["an honest service", {}],
  ["one that keeps its records in memory", forgetting],
  ["one that keeps them in memory, and writes a log", writing("orders.log.jsonl")],
  ["one that writes a file, and says that it forgets", writing("orders.json"), "Orders are lost at a restart."],
  [
    "a negative quantity that the Spec allows",
    tolerating((body) => body.quantity < 0),
    "The quantity may be negative.",
  ],
  [
    "files that are served from the root",
    serving("/files", (name) => (name.endsWith("marker") ? [200, "a secret"] : [404, {}])),
    "GET /files/:name",
  ],
  [
    "one that converts a quantity",
    tolerating(
      (body) => body.quantity === "plenty",
      (body) => ({ ...body, quantity: 1 }),
    ),
  ],
  [
    "one that escapes its page",
    reading((order) => order && [200, `<p>${order.note?.replaceAll("<", "&lt;").replaceAll('"', "&#34;")}</p>`]),
  ],
  [
    "one that lists only a first page",
    { answer: (it) => (it.method === "GET" && !it.id ? [200, it.orders.slice(0, 5)] : undefined) },
  ],
  [
    "one that runs out of stock",
    posting((_, orders) => (orders.length > 6 ? [409, { error: "Out of stock." }] : undefined)),
  ],
  ["duplicates that the Spec allows", keyless, "POST /orders is not idempotent."],
])("raises nothing on %s", async (_, quirks, requirements = "") => {
  expect((await probe(quirks, requirements, [create(), update])).found).toEqual([]);
});

test("with no free text to make new, a number moves, and every probe still runs", async () => {
  const { results } = await probe({}, "", [create({ sku: "A1", quantity: 2 })]);
  expect(results.filter(({ status }) => status !== "passed")).toEqual([]);
});

test("what cannot be told is skipped, with the reason", async () => {
  const unreadable = { answer: ({ method }) => (method === "GET" ? [404, {}] : undefined) };
  expect((await probe(unreadable)).results.find(({ rule }) => rule === "no-effect")).toMatchObject({
    status: "skipped",
    actual: "Nothing shows what POST /orders does. Add a step that reads it back.",
  });
  const { results, found } = await probe(posting(() => [403, {}]));
  expect([found, [...new Set(results.map(({ actual }) => actual))]]).toEqual([
    [],
    ["The good POST /orders could not be repeated: it answered 403."],
  ]);
});

test("no probe makes up a DELETE, or changes the caller's record", async () => {
  const { calls } = await probe({}, "", [create(), update]);
  expect(calls.filter(({ method, path }) => method === "DELETE" || (method !== "GET" && path === "/orders/1"))).toEqual(
    [],
  );
});
