import { splitFrontmatter } from "../../frontmatter";
import { parseMarkdown } from "../../markdown";
import { lineAt } from "../../text";
import { Field } from "../field";
import { Malformed, yamlTree } from "../tree";
import type { Row } from "./rows";

const LISTS_REQUIREMENTS = /^requirements:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*[ \t]*- \{? ?id:/m;

export interface SpecParts {
  /** The first that has a key decides it. */
  data: Field[];
  body: string;
  bodyLine: number;
}

/** ORC also writes a spec as YAML: the whole file, or a fenced block in it. */
export function splitSpec(text: string): SpecParts {
  const split = splitFrontmatter(text);
  const isYaml = (part: string): boolean => LISTS_REQUIREMENTS.test(part);
  const yamlAt = (yaml: string, line: number): Field => new Field(yamlTree(yaml, line));
  if (!split.ok && /^\s*---[ \t]*\n\w+:/.test(text) && !isYaml(text))
    throw new Malformed(1, split.problems[0]?.message ?? "");
  const body = split.ok ? text.slice(split.value.bodyOffset) : text;
  const bodyLine = split.ok ? lineAt(text, split.value.bodyOffset) : 1;
  const data = split.ok ? [yamlAt(split.value.yaml, lineAt(text, split.value.yamlOffset))] : [];
  if (!isYaml(body)) return { data, body, bodyLine };
  const blocks = parseMarkdown(body).tokens.filter(({ type, content }) => type === "fence" && isYaml(content));
  if (blocks.length === 0) return { data: [...data, yamlAt(body, bodyLine)], body: "", bodyLine };
  const fenced = blocks.map(({ content, map }) => yamlAt(content, bodyLine + (map?.[0] ?? 0) + 1));
  return { data: [...data, ...fenced], body, bodyLine };
}

const COLUMNS = ["id", "statement", "status", "resolution", "from", "evidence", "code_reality"];

/** Entries of a `requirements` list, as the rows of a table. */
export const rowsOfData = (list: Field): Row[] =>
  list
    .items()
    .filter((entry) => entry.isMap)
    .map((entry) => {
      const cells = COLUMNS.map((column) => entry.get(column).prose().replaceAll("\n", " ; "));
      return {
        line: entry.line,
        kind: "table",
        text: cells.join(" | "),
        cells,
        columns: COLUMNS,
        sections: [],
        isNested: false,
      };
    });
