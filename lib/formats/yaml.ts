import { isMap, isNode, isScalar } from "yaml";
import { messageOf, type Parsed, unreadable } from "./problem";
import { quickYamlValues } from "./quick-yaml/values";
import { slipAt } from "./slips";
import { lineAt } from "./text";
import { causeOf, NO_ALIAS_LIMIT, parseYaml } from "./yaml-document";

/** A stretch of YAML inside a file, so that lines are counted from the top of the file. */
export interface YamlSource {
  file: string;
  yaml: string;
  yamlOffset: number;
}

export const wholeFile = (file: string): YamlSource => ({ file, yaml: file, yamlOffset: 0 });

export function readYaml(source: YamlSource): Parsed<unknown> {
  const quick = quickYamlValues(source.yaml);
  return quick ? { ok: true, value: quick.value } : readAnyYaml(source);
}

export function readAnyYaml({ file, yaml, yamlOffset }: YamlSource): Parsed<unknown> {
  try {
    const document = parseYaml(yaml, { merge: true });
    const [error] = document.errors;
    if (!error) return { ok: true, value: document.toJS(NO_ALIAS_LIMIT) };
    const line = lineAt(file, yamlOffset + error.pos[0]);
    return unreadable(line, causeOf(error) + slipAt(file, line));
  } catch (error) {
    return unreadable(lineAt(file, yamlOffset), `The YAML is broken: ${messageOf(error)}.`);
  }
}

/** Finds the line of a value by its path, or of its nearest ancestor that exists. */
export function lineFinder({ file, yaml, yamlOffset }: YamlSource): (path: (string | number)[]) => number {
  const document = parseYaml(yaml);
  return (path) => {
    for (let depth = path.length; depth > 0; depth--) {
      const parent = depth === 1 ? document.contents : document.getIn(path.slice(0, depth - 1), true);
      const node = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])?.key
        : document.getIn(path.slice(0, depth), true);
      if (isNode(node) && node.range) return lineAt(file, yamlOffset + node.range[0]);
    }
    return lineAt(file, yamlOffset);
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For a user's data. `String` would throw on an object that has a key named toString. */
export const spelled = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));
