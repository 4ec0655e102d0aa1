import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { type Plan, type PlanTest, readPlanText } from "./plan";
import { type DecodedText, lineEndOf } from "./text";
import { parseYaml } from "./yaml-document";

/** What each touched test becomes, by its present id; `null` removes it. Commands can only be added at the end. */
export type PlanChanges = ReadonlyMap<string, PlanTest | null>;

export type EditResult = { ok: true; source: DecodedText } | { ok: false; cause: string };

interface Splice {
  start: number;
  end: number;
  text: string;
}

export const SHARED_YAML =
  "the entry shares YAML with another through an anchor, or its layout cannot be edited in place";
const TEXT_FIELDS = ["test_id", "covers", "expected"] as const;

const testLists = new WeakMap<Plan, unknown>();

export function testListOf(plan: Plan): unknown {
  if (!testLists.has(plan)) {
    testLists.set(plan, parseYaml(plan.frontmatter.yaml, { keepSourceTokens: true }).get("tests", true));
  }
  return testLists.get(plan);
}

export function testsAfter(plan: Plan, changes: PlanChanges): PlanTest[] {
  return plan.tests.flatMap((test) => {
    const changed = changes.get(test.test_id);
    return changed === null ? [] : [changed ?? test];
  });
}

/** Splices the changes into the file's text, and reads the result back to prove that it says what was meant. */
export function editPlan(plan: Plan, changes: PlanChanges): EditResult {
  const list = testListOf(plan);
  if (!isSeq(list)) return { ok: false, cause: SHARED_YAML };
  const { yaml, yamlOffset } = plan.frontmatter;
  const isRemoved = plan.tests.map((test) => changes.get(test.test_id) === null);

  const splices = plan.tests.flatMap((test, index) => {
    const changed = changes.get(test.test_id);
    const entry = list.items[index];
    if (changed === undefined || !isMap(entry)) return [];
    if (changed) return rewriteEntry(yaml, entry, test, changed);
    return list.flow ? removeFlowEntry(yaml, list, index, isRemoved) : [removeBlockEntry(yaml, list, index)];
  });

  const pieces: string[] = [];
  let copied = 0;
  for (const { start, end, text } of splices.sort((a, b) => a.start - b.start)) {
    pieces.push(plan.source.text.slice(copied, yamlOffset + start), text);
    copied = yamlOffset + end;
  }
  const source = { ...plan.source, text: pieces.join("") + plan.source.text.slice(copied) };
  const reread = readPlanText(source);
  const saysWhatWasMeant = reread.ok && isDeepStrictEqual(reread.value.tests, testsAfter(plan, changes));
  return saysWhatWasMeant ? { ok: true, source } : { ok: false, cause: SHARED_YAML };
}

export const startOf = (node: unknown): number => (node as Node).range?.[0] ?? 0;
export const lineStart = (yaml: string, offset: number): number => yaml.lastIndexOf("\n", offset - 1) + 1;
const nextLineStart = (yaml: string, offset: number): number => yaml.indexOf("\n", offset) + 1 || yaml.length;

/** Where a node's own text ends. The parser's ranges run on over trailing blank lines and comments, which are not the node's. */
export function endOf(yaml: string, node: unknown): number {
  if (isMap(node) && !node.flow) return endOf(yaml, node.items.at(-1)?.value);
  if (isSeq(node) && !node.flow) return endOf(yaml, node.items.at(-1));
  const [start = 0, end = 0] = (node as Node | undefined)?.range ?? [];
  return start + yaml.slice(start, end).trimEnd().length;
}

export function dashOf(list: YAMLSeq, index: number): number {
  const items = list.srcToken?.type === "block-seq" ? list.srcToken.items : [];
  return items[index]?.start.find((token) => token.type === "seq-item-ind")?.offset ?? 0;
}

export function removeBlockEntry(yaml: string, list: YAMLSeq, index: number): Splice {
  const end = nextLineStart(yaml, endOf(yaml, list.items[index]));
  return { start: lineStart(yaml, dashOf(list, index)), end, text: "" };
}

function removeFlowEntry(yaml: string, list: YAMLSeq, index: number, isRemoved: boolean[]): Splice[] {
  const start = startOf(list.items[index]);
  const end = endOf(yaml, list.items[index]);
  const commaAt = (offset: number): number => /^\s*,/.exec(yaml.slice(offset))?.[0].length ?? 0;
  const entry = { start, end: end + commaAt(end), text: "" };
  if (index < isRemoved.length - 1 || entry.end > end) return [entry];
  // The last entry has no comma of its own, so the one after the last survivor goes with it.
  const survivorEnd = endOf(yaml, list.items[isRemoved.lastIndexOf(false)]);
  return [entry, { start: survivorEnd, end: survivorEnd + commaAt(survivorEnd), text: "" }];
}

function rewriteEntry(yaml: string, entry: YAMLMap, before: PlanTest, after: PlanTest): Splice[] {
  const splices = TEXT_FIELDS.filter((field) => before[field] !== after[field]).flatMap((field) => {
    const node = entry.get(field, true);
    return isNode(node) ? [replaceScalar(yaml, node, after[field])] : [];
  });
  const added = after.commands.slice(before.commands.length);
  const commands = entry.get("commands", true);
  return added.length > 0 && isSeq(commands) ? [...splices, appendCommands(yaml, commands, added)] : splices;
}

function replaceScalar(yaml: string, node: Node, value: string): Splice {
  const start = startOf(node);
  // A block scalar's header may carry a comment, which outlives the new value.
  const comment = /^[|>][-+\d]*([ \t]+#[^\r\n]*)/.exec(yaml.slice(start))?.[1] ?? "";
  return { start, end: endOf(yaml, node), text: quoteLike(node, value) + comment };
}

function appendCommands(yaml: string, commands: YAMLSeq, added: string[]): Splice {
  const last = commands.items.at(-1);
  const quoted = added.map((command) => quoteLike(last, command));
  const end = endOf(yaml, last);
  if (commands.flow) return { start: end, end, text: quoted.map((command) => `, ${command}`).join("") };
  const dash = dashOf(commands, 0);
  const indent = " ".repeat(dash - lineStart(yaml, dash));
  const at = nextLineStart(yaml, end);
  return { start: at, end: at, text: quoted.map((command) => `${indent}- ${command}${lineEndOf(yaml)}`).join("") };
}

const NOT_PRINTABLE = /[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;
const SAFE_AS_PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][a-z0-9-]*$/;

/** Writes a value on one line, in the model's quoting where that quoting can hold it. */
function quoteLike(model: unknown, value: string): string {
  const style = isScalar(model) ? model.type : undefined;
  if (style === "PLAIN" && SAFE_AS_PLAIN.test(value)) return value;
  if (style === "QUOTE_SINGLE" && value.search(NOT_PRINTABLE) === -1) return `'${value.replaceAll("'", "''")}'`;
  return JSON.stringify(value).replace(
    NOT_PRINTABLE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
