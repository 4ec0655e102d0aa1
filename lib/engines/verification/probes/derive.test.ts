// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a request writes its placeholders so.
import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsOf } from "@/lib/formats/command-line";
import { CATEGORIES } from "@/lib/formats/verification/model";
import { httpStep, runStep, scenarioOf } from "@/testing/scenarios";
import { deriveFromCommands, deriveProbes } from "./derive";
import { inputsOf } from "./inputs";
import { promisesOf } from "./promises";
import { emptyVariants } from "./variants";

const derive = (...steps) => deriveProbes({ requirements: "", scenarios: [scenarioOf("main", steps)] });
const order = httpStep("POST", "/orders", { json: { sku: "A1", quantity: 2 } });
const payment = httpStep("POST", "/orders/${id}/payments", { json: { cents: 5 } });
const form = { body: "name=Ann", headers: { "Content-Type": "application/x-www-form-urlencoded" } };
const xml = httpStep("POST", "/orders", {
  body: '<?xml version="1.0"?><order xmlns="urn:shop" id="7"><o:note>A &amp; B</o:note></order>',
});
const part = (name, value, more = "") =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n${value}\r\n`;
const FILE = `${part("photo", "GIF", '; filename="a.gif"')}--b--\r\n`;
const multipart = httpStep("POST", "/photos", { body: part("title", "A\r\nB") + FILE });

test.each([
  ["JSON", order],
  ["XML", xml],
  ["parts", multipart],
  ["a form", httpStep("POST", "/sign", form)],
  ["a query", httpStep("GET", "/search?q=bell")],
  ["a path", httpStep("GET", "/orders/7")],
  ["a command", runStep("node cli.js add Milk --count 2")],
])("one good step with %s gives probes in all six categories", (_, step) => {
  expect(new Set(derive(step).map(({ category }) => category))).toEqual(new Set(CATEGORIES));
});

test("a field of XML or of a multipart body is varied where it stands, and stays well formed", () => {
  const [note, id] = inputsOf(xml);
  expect(inputsOf(xml).map(({ name, value }) => `${name} ${value}`)).toEqual(["note A & B", "id 7"]);
  expect(id.put(note.put(xml, "<b>$&"), undefined).call.body).toBe(
    '<?xml version="1.0"?><order xmlns="urn:shop"><o:note>&#60;b&#62;$&#38;</o:note></order>',
  );
  const [title, ...others] = inputsOf(multipart);
  expect([title.value, others]).toEqual(["A\r\nB", []]);
  expect([["x", "y"], undefined].map((value) => title.put(multipart, value).call.body)).toEqual([
    part("title", "x") + part("title", "y") + FILE,
    FILE,
  ]);
});

test("with no scenario, the required commands that use the program are probed, and its checks are not", () => {
  const from = (...lines) => deriveFromCommands({ requirements: "", commands: lines.map((command) => ({ command })) });
  const probes = from("npm test", "node cli.js add Milk --count 2");
  expect(new Set(probes.map(({ category }) => category))).toEqual(new Set(CATEGORIES));
  expect(from("npm test", "node scripts/check-links.js docs", "python manage.py migrate", "./run.sh")).toEqual([]);
});

test("every category comes before any comes twice, and a route is varied once", () => {
  const probes = derive(order, order, payment, httpStep("GET", "/nowhere/1", {}, { status: [404] }));
  expect(new Set(probes.slice(0, 6).map(({ category }) => category)).size).toBe(6);
  expect(new Set(probes.map(({ probe }) => probe.step))).toEqual(new Set([0, 2]));
  expect(new Set(probes.map(({ id }) => id)).size).toBe(probes.length);
});

test.each([
  "rm -rf build",
  "curl $BASE_URL/a",
  "npm test",
  "node --test a.js",
  "./deploy.sh prod",
  "node a.js x | sh",
  "python3 -m pytest a",
])("%s is not varied", (command) => expect(derive(runStep(command))).toEqual([]));

test("an address is never varied, and a removal gets no empty value", () => {
  const client = runStep("node cli.js --url http://127.0.0.1:${PORT} --port 80 add Milk");
  expect(inputsOf(client).map(({ value }) => value)).toEqual(["Milk"]);
  expect(inputsOf(httpStep("POST", "/checks", { json: { host: "db", name: "a" } })).map(({ name }) => name)).toEqual([
    "name",
  ]);
  expect([httpStep("DELETE", "/orders?sku=A1"), runStep("./shop remove A1")].flatMap(emptyVariants)).toEqual([]);
});

test("any text put in an input is read back as that text, and the others stay", () => {
  const steps = [
    httpStep("PUT", "/orders/7?view=full", { json: { lines: [{ sku: "A1" }] } }),
    httpStep("POST", "/sign", { ...form, body: "name=Ann&note=Hi%20there" }),
    runStep("node cli.js add 'Buy milk' --list=home --tag x"),
  ];
  const texts = (action) => inputsOf(action).filter(({ value }) => typeof value === "string");
  const valuesOf = (action) => Object.fromEntries(texts(action).map(({ label, value }) => [label, value]));
  fc.assert(
    fc.property(fc.string(), (rest) => {
      const text = `X1${rest}`;
      for (const step of steps)
        for (const input of texts(step)) {
          const changed = input.put(step, text);
          expect(valuesOf(changed)).toEqual({ ...valuesOf(step), [input.label]: text });
          if (changed.kind === "run") expect(wordsOf(changed.command)).toHaveLength(7);
        }
    }),
    { numRuns: 50 },
  );
});

test.each([
  ["The service is not idempotent.", true, true],
  ["`POST /orders` isn't idempotent.", true, false],
  ["Payments are not meant to be idempotent.", false, true],
  ["Each request creates a new order.", true, false],
  ["Each request creates a new order. A retry of an order must not make a duplicate.", false, false],
  ["Each POST creates a new order.", true, false],
  ["Repeats are allowed.", true, true],
  ["Duplicate orders are permitted.", true, false],
  ["Sending the same order twice gives two orders.", true, false],
  ["POST /orders always creates a new order.", true, false],
  ["The service does not deduplicate.", true, true],
  ["Duplicates are not detected.", true, true],
  ["Idempotency is out of scope.", true, true],
  ["A customer may place the same order twice.", true, false],
  ["No duplicates are allowed.", false, false],
  ["Repeats are allowed, and return the first result.", false, false],
  ["The same request twice doesn't create a second record.", false, false],
  ["The same order twice never creates two.", false, false],
  ["A retry does not repeat: it is idempotent.", false, false],
])("%s", (spec, ...expected) => {
  expect([order, payment].map((step) => promisesOf(spec, step, [order, payment]).isNotIdempotent)).toEqual(expected);
});

test.each([
  ["Orders survive a restart.", true],
  ["No order is lost in a restart.", true],
  ["Orders are stored in a JSON file.", true],
  ["Orders are lost after a restart.", false],
  ["Orders need not survive a restart.", false],
  ["Orders are kept in memory.", false],
])("%s", (spec, isDurable) => expect(promisesOf(spec, order, [order]).isDurable).toBe(isDurable));

test("a limit belongs to the input that its clause names", () => {
  const { limits } = promisesOf("The sku is required, and quantity is an integer from 1 to 99.", order, [order]);
  expect(limits).toEqual({ sku: ["required"], quantity: ["positive", "bounded", "number"] });
});
