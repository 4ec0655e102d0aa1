import { isRecord } from "@/lib/formats/yaml";
import type { Outcome } from "../model";

type Fields = Record<string, unknown>;

const DEEPEST = 6;
/** Fields that differ between two replies though nothing has happened. */
const VOLATILE =
  /(^|_)(at|on|ts|ms|rev)$|[a-z](At|On|Ms)$|time|date|stamp|modified|updated|version|revision|etag|request|trace|took|elapsed|views|hits/;

/** Every object in the JSON, the outermost first. */
export function recordsIn(json: unknown, depth = 0): Fields[] {
  if (typeof json !== "object" || json === null || depth > DEEPEST) return [];
  const inner = Object.values(json).flatMap((value) => recordsIn(value, depth + 1));
  return isRecord(json) ? [json, ...inner] : inner;
}

export const valuesNamed = (json: unknown, name: string): unknown[] =>
  recordsIn(json).flatMap((record) => (Object.hasOwn(record, name) ? [record[name]] : []));

/** The id of the record that a reply is about. */
export function idOf({ reply }: Outcome): string | null {
  if (!isRecord(reply.json)) return null;
  const fields = [reply.json, ...Object.values(reply.json).filter(isRecord)].flatMap(Object.entries);
  const usable = fields.filter(([key, value]) => /^(string|number)$/.test(typeof value) && !/request|trace/i.test(key));
  const named = (pattern: RegExp): unknown => usable.find(([key]) => pattern.test(key))?.[1];
  const id = named(/^(_?id|uuid)$/i) ?? named(/^(slug|code|key)$/) ?? named(/_id$|[a-z]Id$/);
  return id === undefined ? null : String(id);
}

/** The items of a reply that is a list, or wraps one. */
export function itemsOf({ reply: { json } }: Outcome): unknown[] | null {
  if (Array.isArray(json)) return json;
  const lists = isRecord(json) && !("id" in json) ? Object.values(json).filter(Array.isArray) : [];
  return lists.length === 1 ? (lists[0] ?? null) : null;
}

/** A list of such a length may be only the first page, and a record that it lacks may be on the next. */
export function mayBePage(outcome: Outcome): boolean {
  const length = itemsOf(outcome)?.length ?? 0;
  return length >= 5 && length % 5 === 0;
}

export const timesShown = ({ text }: Outcome, token: string): number => text.toLowerCase().split(token).length - 1;

/** What a reply says, less its clocks and counters. */
function substanceOf({ reply: { json }, code, text }: Outcome): string {
  const stable =
    json === undefined ? text : JSON.stringify(json, (key, value) => (VOLATILE.test(key) ? undefined : value));
  return `${code} ${stable.replace(/\d\d:\d\d:\d\d(\.\d+)?|\b1\d{9,12}\b/g, "")}`;
}

export const isSame = (left: Outcome, right: Outcome): boolean => substanceOf(left) === substanceOf(right);

const filledKeys = (item: unknown): string[] =>
  isRecord(item) ? Object.keys(item).filter((key) => item[key] !== null && item[key] !== "") : [];

/** The fields that a whole record has and this one lacks. */
export const fieldsLacking = (item: unknown, whole: unknown): string[] =>
  filledKeys(whole).filter((key) => !filledKeys(item).includes(key));
