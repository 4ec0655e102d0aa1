import { compareText } from "./text";
import { isRecord } from "./yaml";

/** For a `JSON.stringify` replacer, so that objects that differ only in key order give the same text. */
export function withSortedKeys(value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : value;
}
