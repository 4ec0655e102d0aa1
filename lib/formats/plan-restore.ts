import { isDeepStrictEqual } from "node:util";
import { isSeq, type YAMLSeq } from "yaml";
import { type Plan, readPlanText } from "./plan";
import {
  dashOf,
  type EditResult,
  editPlan,
  endOf,
  lineStart,
  removeBlockEntry,
  SHARED_YAML,
  startOf,
  testListOf,
} from "./plan-edit";
import { lineEndOf } from "./text";

interface Layout {
  yaml: string;
  list: YAMLSeq;
}

/** The nearest entry that both versions have, by its index in each, and on which side of it the test goes. */
interface Neighbour {
  before: number | null;
  now: number;
  side: "after" | "before";
}

function layoutOf(plan: Plan): Layout | null {
  const list = testListOf(plan);
  return isSeq(list) ? { yaml: plan.frontmatter.yaml, list } : null;
}

function neighbourOf(plan: Plan, former: Plan, index: number): Neighbour {
  const places = former.tests.map(({ test_id }) => plan.tests.findIndex((test) => test.test_id === test_id));
  const earlier = places.findLastIndex((place, other) => other < index && place !== -1);
  const then = earlier === -1 ? places.findIndex((place) => place !== -1) : earlier;
  const now = places[then];
  if (now === undefined) return { before: null, now: plan.tests.length - 1, side: "after" };
  return { before: then, now, side: then < index ? "after" : "before" };
}

const linesOf = ({ yaml, list }: Layout, index: number): { start: number; end: number } =>
  removeBlockEntry(yaml, list, index);
const indentOf = ({ yaml, list }: Layout): number => dashOf(list, 0) - lineStart(yaml, dashOf(list, 0));

/** An entry as it was written. One in block style is given with its dash, on lines of its own. */
function textOf(layout: Layout, index: number): string {
  const { yaml, list } = layout;
  if (list.flow) return yaml.slice(startOf(list.items[index]), endOf(yaml, list.items[index]));
  const { start, end } = linesOf(layout, index);
  return yaml.slice(start, end);
}

export function entryText(plan: Plan, testId: string): string {
  const layout = layoutOf(plan);
  const index = plan.tests.findIndex((test) => test.test_id === testId);
  return layout ? textOf(layout, index) : JSON.stringify(plan.tests[index]);
}

/** The comments and blank lines between two entries, which a removal leaves behind. */
function gapBetween(layout: Layout, first: number, last: number): string {
  return Array.from({ length: last - first }, (_, step) =>
    layout.yaml.slice(linesOf(layout, first + step).end, linesOf(layout, first + step + 1).start),
  ).join("");
}

function blockOffset(now: Layout, former: Layout, index: number, neighbour: Neighbour): number {
  const { start, end } = linesOf(now, neighbour.now);
  const other = former.list.flow ? index : (neighbour.before ?? index);
  const gap = gapBetween(former, Math.min(index, other), Math.max(index, other));
  if (neighbour.side === "after") return now.yaml.startsWith(gap, end) ? end + gap.length : end;
  return now.yaml.endsWith(gap, start) ? start - gap.length : start;
}

function blockText(now: Layout, former: Layout, index: number): string {
  const indent = " ".repeat(indentOf(now));
  const text = textOf(former, index);
  if (former.list.flow) return `${indent}- ${text.replaceAll("\n", `\n${indent}  `)}\n`;
  return indentOf(now) === indentOf(former)
    ? text
    : text.replace(new RegExp(`^ {${indentOf(former)}}(?=.)`, "gm"), indent);
}

/**
 * Puts a test back as a former version of its plan had it, beside the nearest of its old neighbours. A plan that is gone
 * comes back with that test alone. The result is read back to prove that it says what was meant.
 */
export function restorePlanTest(plan: Plan | null, former: Plan, testId: string): EditResult {
  const others = former.tests.filter((test) => test.test_id !== testId);
  if (!plan) return editPlan(former, new Map(others.map((test) => [test.test_id, null])));

  const [now, then] = [layoutOf(plan), layoutOf(former)];
  const index = former.tests.findIndex((test) => test.test_id === testId);
  const entry = former.tests[index];
  if (!now || !then || !entry) return { ok: false, cause: SHARED_YAML };
  const neighbour = neighbourOf(plan, former, index);
  const isAfter = neighbour.side === "after";

  const node = now.list.items[neighbour.now];
  const inline = then.list.flow ? textOf(then, index) : JSON.stringify(entry);
  const [offset, text] = !now.list.flow
    ? [blockOffset(now, then, index, neighbour), blockText(now, then, index)]
    : isAfter
      ? [endOf(now.yaml, node), `, ${inline}`]
      : [startOf(node), `${inline}, `];

  const lineEnd = lineEndOf(plan.source.text);
  const isAlike = lineEnd === lineEndOf(former.source.text) && !then.list.flow;
  const at = plan.frontmatter.yamlOffset + offset;
  const pieces = [
    plan.source.text.slice(0, at),
    isAlike ? text : text.replace(/\r?\n/g, lineEnd),
    plan.source.text.slice(at),
  ];
  const source = { ...plan.source, text: pieces.join("") };
  const reread = readPlanText(source);
  const meant = plan.tests.toSpliced(neighbour.now + (isAfter ? 1 : 0), 0, entry);
  return reread.ok && isDeepStrictEqual(reread.value.tests, meant)
    ? { ok: true, source }
    : { ok: false, cause: SHARED_YAML };
}
