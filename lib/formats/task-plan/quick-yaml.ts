import { DEEPEST } from "../nesting";
import { readQuickYaml } from "../quick-yaml";
import type { Builder } from "../quick-yaml/builder";
import { giveUp } from "../quick-yaml/lines";
import type { Tree } from "./tree";

const TREES: Builder<Tree["value"], Tree[], Map<string, Tree>> = {
  deepest: DEEPEST,
  plain: (text) => (/^(?:~|null|Null|NULL)$/.test(text) ? null : text),
  list: () => [],
  add: (list, value, line) => list.push({ line, value }),
  map: () => new Map(),
  set: (map, key, value, line) => map.set(key, map.has(key) ? giveUp() : { line, value }),
};

/** Null if the layout needs the full parser. */
export function quickYamlTree(text: string): Tree | null {
  const quick = readQuickYaml(text, TREES);
  return quick && { line: quick.line, value: quick.value };
}
