import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { refOf } from "@/lib/formats/ids";
import { logPath, planPath, specPath } from "@/lib/formats/paths";
import { readPlan } from "@/lib/formats/plan";
import { encodeText } from "@/lib/formats/text";
import { failed, filed, NOW, ONE, scanOf, snapshotOf, specText, TWO } from "@/testing/builders";
import { ACTIONS_FOR, amendmentFault } from "./amendment";
import { editedPlans, evaluate } from "./evaluate";
import { groundOf } from "./ground";
import { scanSuite } from "./scan";

const IDS = ["a", "b", "c", "d"];
const KEYS = ["test_id", "covers", "commands", "expected"];

const layouts = fc.record({
  indent: fc.constantFrom("", "  ", "    "),
  quoting: fc.constantFrom("double", "single", "plain", "|-", ">- # folded", "|", "wrapped"),
  list: fc.constantFrom("block", "block", "flush", "flow", "flow entries"),
  keys: fc.shuffledSubarray(KEYS, { minLength: KEYS.length }),
  gap: fc.constantFrom("", "\n", "# between\n", "\n  # between\n\n"),
  remark: fc.constantFrom("", "", " # remark"),
  hasAnchor: fc.constantFrom(false, false, false, true),
  lineEnd: fc.constantFrom("\n", "\r\n"),
});
const features = fc.record({
  layout: layouts,
  tests: fc.uniqueArray(
    fc.record({
      test_id: fc.constantFrom(...IDS),
      covers: fc.constantFrom("AC-1 it's fine", "AC-2", "AC-9 gone", "AC-8 Parcels are listed."),
      commands: fc.constantFrom(
        ["curl -o a.json x"],
        ["curl -s x -o b.json"],
        ["run y", "run y"],
        ["serve &", "run z"],
      ),
      expected: fc.constantFrom("HTTP 200", 'HTTP 200 and "é" is 1', "HTTP 404"),
    }),
    { minLength: 1, selector: (test) => test.test_id },
  ),
  protectedIds: fc.subarray(IDS, { maxLength: 2 }),
  failingIds: fc.subarray(IDS),
  rename: fc.tuple(fc.constantFrom(...IDS), fc.constantFrom("a", "new", "Bad")),
});
const suites = fc.tuple(features, features);

function entryText(test, { indent, quoting, list, keys, remark, hasAnchor }, index) {
  if (list === "flow entries") return `${indent}- ${JSON.stringify(test)}${remark}\n`;
  const pad = `${indent}  `;
  const scalar = (text) =>
    ({
      double: JSON.stringify(text) + remark,
      single: `'${text.replaceAll("'", "''")}'${remark}`,
      plain: text + remark,
      wrapped: text.replace(" ", `\n${pad}     `),
    })[quoting] ?? `${quoting}\n${pad}     ${text}`;
  const field = (key) => {
    if (key === "test_id") return ` ${test.test_id}${remark}`;
    if (key === "expected" && hasAnchor) return index === 0 ? ` &same ${scalar(test.expected)}` : " *same";
    if (key !== "commands") return ` ${scalar(test[key])}`;
    if (list === "flow") return ` ${JSON.stringify(test.commands)}`;
    return test.commands.map((command) => `\n${pad}${list === "flush" ? "" : "  "}- ${scalar(command)}`).join("");
  };
  return `${indent}- ${keys.map((key) => `${key}:${field(key)}`).join(`\n${pad}`)}\n`;
}

/** The plan's text in pieces. Only a piece with an id may change, and only when that test does. */
function piecesOf(feature, { layout, tests, rename }) {
  return [
    { text: `---\n# head\nschema_version: 1\ntests:\n` },
    ...tests.flatMap((test, index) => [
      { text: layout.gap },
      { id: test.test_id, text: entryText(test, layout, index) },
    ]),
    { text: `${layout.gap}feature_correlation_id: ${feature}\n---\nProse  \n\nrename-request: ${rename.join(" → ")}` },
  ].map((piece) => ({ ...piece, text: piece.text.replaceAll("\n", layout.lineEnd) }));
}

const modelOf = (suite, feature) => suite[feature === ONE ? 0 : 1];

function filesOf(suite) {
  return Object.fromEntries(
    [ONE, TWO].flatMap((id) => {
      const { protectedIds, failingIds } = modelOf(suite, id);
      const log = [...protectedIds.map((test) => filed(test)), ...[1, 2, 3].map((day) => failed(failingIds, day))];
      const plan = piecesOf(id, modelOf(suite, id)).map(({ text }) => text);
      return [
        [planPath(id), plan.join("")],
        [specPath(id), specText()],
        [logPath(id), log.join("\n")],
      ];
    }),
  );
}

const texts = fc.option(
  fc.oneof(fc.constantFrom("", "no", "a: b # c", "two\nlines\n", "\n---\n", "it's"), fc.string({ unit: "binary" })),
  { nil: undefined },
);
const choices = fc.record({
  decision: fc.constantFrom("accepted", "accepted", "accepted", "rejected", "undecided"),
  action: fc.nat(),
  survivor: fc.nat(),
  leaveOut: fc.option(fc.nat(), { freq: 2 }),
  covers: texts,
  expected: texts,
  newId: fc.constantFrom(undefined, "b", "new", "123", "null", "1e3"),
});

function decide(item, { decision, action, survivor, leaveOut, ...edits }) {
  const { kind, tests } = item.finding;
  const testAt = (number) => refOf(tests[number % tests.length]);
  const amendment = {
    ...edits,
    action: ACTIONS_FOR[kind][action % ACTIONS_FOR[kind].length],
    survivor: testAt(survivor),
    leaveOut: leaveOut === null ? [] : [testAt(leaveOut)],
  };
  return { ...item, decision, amendment: amendmentFault(item.finding, amendment) ? {} : amendment };
}

const literally = (text) => text.replace(/[^\w\s]/g, "\\$&");

it("lets no decisions retire a protected test, empty a plan or touch a byte outside the edited entries", async () => {
  let edits = 0;
  await fc.assert(
    fc.asyncProperty(suites, fc.infiniteStream(choices), async (suite, stream) => {
      const snapshot = await snapshotOf(filesOf(suite));
      const { items, plansScanned } = scanSuite(snapshot, DEFAULT_SETTINGS, NOW);
      expect(plansScanned).toBe(2);
      const ground = groundOf(snapshot);
      const { accepted, outcomes } = evaluate(
        items.map((item) => decide(item, stream.next().value)),
        ground,
      );

      for (const { step, refusal } of [...outcomes.values()].flat()) {
        const usesAnchors = [step.subject, step.survivor ?? step.subject].some(
          ({ feature }) => modelOf(suite, feature).layout.hasAnchor,
        );
        if (!usesAnchors) expect(refusal?.reason ?? "").not.toContain("in place");
      }
      for (const { feature, after } of editedPlans(accepted.changes, ground.planOf)) {
        edits++;
        const model = modelOf(suite, feature);
        const ids = readPlan(encodeText(after)).value.tests.map((test) => test.test_id);
        const mustStay = model.protectedIds.filter((id) => model.tests.some((test) => test.test_id === id));
        expect(ids.length).toBeGreaterThan(0);
        expect(ids).toEqual(expect.arrayContaining(mustStay));
        const pattern = piecesOf(feature, model).map(({ id, text }) => {
          const change = accepted.changes.get(feature).get(id);
          return change === undefined ? literally(text) : change === null ? "" : ".+?\\n";
        });
        expect(after.text).toMatch(new RegExp(`^${pattern.join("")}$`, "s"));
        if (model.layout.lineEnd === "\r\n") expect(after.text).not.toMatch(/(?<!\r)\n/);
      }
    }),
    { numRuns: 200 },
  );
  expect(edits).toBeGreaterThan(100);
});

it("proposes nothing twice, and merges no test into an orphan", async () => {
  await fc.assert(
    fc.asyncProperty(suites, async (suite) => {
      const files = filesOf(suite);
      const first = await scanOf(files);
      const { planOf } = groundOf(await snapshotOf(files));
      for (const { feature, after } of editedPlans(first.evaluation.proposed.changes, planOf)) {
        files[planPath(feature)] = after.text;
      }
      const second = await scanOf(files);
      const retiredBy = ({ candidates }, isWanted) =>
        candidates.filter(isWanted).flatMap(({ retire }) => retire.map((test) => JSON.stringify(test)));
      const done = retiredBy(first, ({ status }) => status === "proposed");
      expect(retiredBy(second, () => true).filter((test) => done.includes(test))).toEqual([]);
      const orphans = (scan) => retiredBy(scan, ({ kind }) => kind === "retire_orphan");
      const newOrphans = orphans(second).filter((test) => !orphans(first).includes(test));
      const renamed = first.candidates.filter(({ kind }) => kind === "rename").map(({ keep }) => JSON.stringify(keep));
      expect(renamed).toEqual(expect.arrayContaining(newOrphans));
    }),
    { numRuns: 80 },
  );
});

it("gives the same result whatever the order of the files, and whatever was scanned before", async () => {
  await fc.assert(
    fc.asyncProperty(suites, features, async (suite, former) => {
      const cache = new Map();
      const scan = async (files) => scanSuite(await snapshotOf(files, undefined, cache), DEFAULT_SETTINGS, NOW);
      await scan(filesOf([suite[0], former]));
      const reversed = Object.fromEntries(Object.entries(filesOf(suite)).reverse());
      expect(await scan(reversed)).toEqual(await scanOf(filesOf(suite)));
    }),
    { numRuns: 30 },
  );
});
