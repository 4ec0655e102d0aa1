import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlan } from "./plan";
import { editPlan } from "./plan-edit";
import { restorePlanTest } from "./plan-restore";

const head = "---\nschema_version: 1\nfeature_correlation_id: FEAT-2026-0001\ntests:";
const block = (id, indent = "  ") =>
  [`- test_id: ${id} # ${id}`, "  covers: 'AC-1'", "  commands: [ls]", "  expected: >", "    It works.", ""]
    .map((line) => line && indent + line)
    .join("\n");
const flow = (id) => `{ test_id: ${id}, covers: AC-1, commands: [ls], expected: "It works.\\n" }`;
const planOf = (text) => readPlan(Buffer.from(text)).value;
const idsAfter = (current, former, id) =>
  planOf(restorePlanTest(current && planOf(current), planOf(former), id).source.text)
    .tests.map(({ test_id }) => test_id)
    .join("");

test("restoring a removed entry gives the file's own bytes again, whatever lies between entries", () => {
  const gaps = fc.array(fc.constantFrom("", "\n", "  # A note\n", "\n# A heading\n\n"), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(
      gaps,
      fc.nat(),
      fc.constantFrom("", "  "),
      fc.constantFrom("\n", "\r\n"),
      (before, pick, indent, lineEnd) => {
        const text = `${head}\n${before.map((gap, index) => gap + block(`t${index}`, indent)).join("")}---\nProse\n`;
        const former = planOf(text.replaceAll("\n", lineEnd));
        const id = `t${pick % before.length}`;
        const without = planOf(editPlan(former, new Map([[id, null]])).source.text);
        expect(restorePlanTest(without, former, id).source).toEqual(former.source);
      },
    ),
  );
});

test("an entry goes beside its nearest old neighbour, in the layout that the plan has now", () => {
  const blocks = (ids, indent) => `${head}\n${[...ids].map((id) => block(id, indent)).join("")}---\n`;
  const flows = (ids) => `${head} [${[...ids].map(flow).join(", ")}]\n---\n`;
  const layouts = [blocks, flows, (ids) => blocks(ids, "    ").replaceAll("\n", "\r\n")];
  for (const [then, now] of layouts.flatMap((first) => layouts.map((second) => [first, second]))) {
    const restored = ["axd", "xd", "xy"].map((ids) => idsAfter(now(ids), then("abcd"), "c"));
    expect([...restored, idsAfter(null, then("abcd"), "c")]).toEqual(["acxd", "xcd", "xyc", "c"]);
  }
});

test("an entry that leans on an anchor that is gone is refused", () => {
  const former = `${head}\n${block("a").replace("[ls]", "&run [ls]")}${block("b").replace("[ls]", "*run")}---\n`;
  expect(restorePlanTest(planOf(`${head}\n${block("a")}---\n`), planOf(former), "b").ok).toBe(false);
});
