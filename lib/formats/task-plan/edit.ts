import { type Alias, type Document, isCollection, isNode, isPair, isScalar, isSeq, visit } from "yaml";
import { withSortedKeys } from "../sorted-keys";
import { isRecord } from "../yaml";
import { NO_ALIAS_LIMIT, parseYaml } from "../yaml-document";
import { MOST_CHARACTERS } from "./field";
import type { PlanEdit, PlanPath } from "./model";
import { type Collection, type Item, Splicer } from "./splice";

interface Draft {
  text: string;
  document: Document.Parsed;
  /** Undefined if the text is broken. */
  data: unknown;
}

const sortedJson = (data: unknown): string => JSON.stringify(data, (_, value) => withSortedKeys(value));

function draftOf(text: string): Draft {
  const document = parseYaml(text, { merge: true });
  const data = document.errors.length > 0 ? undefined : document.toJS(NO_ALIAS_LIMIT);
  return { text, document, data };
}

/** As the reader has it, a lone value is a list of one. */
function edited(data: unknown, [step, ...rest]: PlanPath, value: unknown): unknown {
  if (step === undefined) return value;
  if (value === undefined && (data ?? null) === null) return data;
  if (typeof step === "number") {
    const items: unknown[] = Array.isArray(data) ? data : data ? [data] : [];
    const item = edited(items[step], rest, value);
    return item === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, item);
  }
  const entries = new Map(isRecord(data) ? Object.entries(data) : []);
  const item = edited(entries.get(step), rest, value);
  if (item === undefined) entries.delete(step);
  else entries.set(step, item);
  return Object.fromEntries(entries);
}

/** Follows the path as far as the text does, and there writes what `wanted` has. */
function splice(
  splicer: Splicer,
  parent: Collection,
  [step = 0, ...rest]: PlanPath,
  wanted: unknown,
  isRemoval: boolean,
): string {
  const items: Item[] = parent.items;
  const index = isSeq(parent)
    ? Math.min(Number(step), items.length)
    : items.findIndex((pair) => isPair(pair) && isScalar(pair.key) && pair.key.source === step);
  const value = (wanted as Record<string | number, unknown>)[isSeq(parent) ? index : step];
  const item = items[index];
  if (!item) return splicer.add(parent, step, value ?? null);
  if (rest.length === 0) return isRemoval ? splicer.remove(parent, index) : splicer.replace(item, value);
  const child = isPair(item) ? item.value : item;
  const isEnterable = isCollection(child) && isSeq(child) === (typeof rest[0] === "number");
  const isEmptied = isEnterable && isRemoval && rest.length === 1 && child.items.length === 1;
  return isEnterable && !isEmptied ? splice(splicer, child, rest, value, isRemoval) : splicer.replace(item, value);
}

/** An edit of an anchored value must not reach the other places that use it. */
function withoutAliases({ text, document }: Draft): Draft {
  const aliases: Alias[] = [];
  visit(document, { Alias: (_, alias) => void aliases.unshift(alias) });
  let expanded = text;
  for (const alias of aliases) {
    const [splicer, [start, end] = [0, 0]] = [new Splicer(expanded), alias.range ?? undefined];
    expanded = splicer.put(start, end, splicer.inline(alias.toJS(document, NO_ALIAS_LIMIT)));
    if (expanded.length > MOST_CHARACTERS) throw new Error("The plan is too large with its aliases written out.");
  }
  return draftOf(expanded);
}

function apply(draft: Draft, { at, value }: PlanEdit): Draft {
  const wanted = edited(draft.data, at, value);
  const wantedJson = sortedJson(wanted);
  if (wantedJson === sortedJson(draft.data)) return draft;
  const attempt = ({ text, document: { contents } }: Draft): Draft | null => {
    if (!isCollection(contents) || typeof at[0] !== "string") return null;
    try {
      const next = draftOf(splice(new Splicer(text), contents, at, wanted, value === undefined));
      return sortedJson(next.data) === wantedJson ? next : null;
    } catch {
      // The edit took away an anchor that is still in use.
      return null;
    }
  };
  const next = attempt(draft) ?? attempt(withoutAliases(draft));
  if (!next)
    throw new Error(`Winnow cannot change ${at.join(".") || "the plan"} in this layout. Edit the plan's text.`);
  return next;
}

function editText(text: string, change: (draft: Draft) => Draft): string {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const draft = draftOf(text.slice(mark.length));
  if (!isRecord(draft.data)) throw new Error("The plan cannot be edited until it can be read.");
  return mark + change(draft).text;
}

/** Keeps comments, layout, line ends, and JSON as JSON. Each result is read back, and one that says anything else throws. */
export const editPlan = (text: string, edits: PlanEdit[]): string =>
  edits.length === 0 ? text : editText(text, (draft) => edits.reduce(apply, draft));

/** Going from the end of the text backwards, the places from one reading hold for every edit. It uses the draft up. */
function applyBackwards({ text, document, data }: Draft, edits: PlanEdit[]): Draft | null {
  let [spliced, wanted] = [text, data];
  try {
    for (const { at, value } of edits) {
      wanted = edited(wanted, at, value);
      spliced = splice(new Splicer(spliced), document.contents as Collection, at, wanted, value === undefined);
      // What follows a removed item starts where that did, but after the last there is nothing.
      const list = document.getIn(at.slice(0, -1), true);
      if (value === undefined && isSeq(list) && at.at(-1) === list.items.length - 1) list.items.pop();
    }
    const next = draftOf(spliced);
    return sortedJson(next.data) === sortedJson(wanted) ? next : null;
  } catch {
    // An alias was in the way.
    return null;
  }
}

/** For many edits of separate parts, with paths into the text as it is. It reads the text twice, not once for each edit. */
export function editPlanAtOnce(text: string, edits: PlanEdit[]): string {
  if (edits.length === 0) return text;
  return editText(text, (draft) => {
    const offsetOf = (at: PlanPath): number => {
      const node = draft.document.getIn(at, true);
      return isNode(node) ? (node.range?.[0] ?? 0) : offsetOf(at.slice(0, -1));
    };
    const lastFirst = edits.toSorted(
      (left, right) => offsetOf(right.at) - offsetOf(left.at) || Number(right.at.at(-1)) - Number(left.at.at(-1)),
    );
    return applyBackwards(draft, lastFirst) ?? lastFirst.reduce(apply, draftOf(draft.text));
  });
}
