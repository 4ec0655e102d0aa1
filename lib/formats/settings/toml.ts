import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { type Parsed, unreadable } from "../problem";
import { slipAt } from "../slips";
import { type Entry, entryOf } from "./entry";

const nameOf = ({ keys }: AST.TOMLKey): string => keys.map((key) => ("name" in key ? key.name : key.value)).join(".");

function contentOf(node: AST.TOMLContentNode | AST.TOMLTable): string | Entry[] {
  if (node.type === "TOMLValue") return "datetime" in node ? node.datetime : String(node.value);
  if (node.type === "TOMLArray") return node.elements.map((item) => entryOf("", item.loc.start.line, contentOf(item)));
  return node.body.map(entryAt);
}

const entryAt = (node: AST.TOMLKeyValue | AST.TOMLTable): Entry =>
  entryOf(nameOf(node.key), node.loc.start.line, contentOf(node.type === "TOMLTable" ? node : node.value));

/** A table's key is its whole dotted name. */
export function readTomlEntries(text: string): Parsed<Entry[]> {
  try {
    return { ok: true, value: parseTOML(text, { tomlVersion: "1.1" }).body[0].body.map(entryAt) };
  } catch (error) {
    if (error instanceof ParseError)
      return unreadable(error.lineNumber, `The TOML is broken: ${error.message}.${slipAt(text, error.lineNumber)}`);
    throw error;
  }
}
