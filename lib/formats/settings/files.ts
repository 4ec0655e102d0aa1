import type { Parsed } from "../problem";
import { readBlockEntries } from "./blocks";
import type { Entry } from "./entry";
import { readIniEntries } from "./ini";
import { readTomlEntries } from "./toml";
import { readXmlEntries } from "./xml";
import { readYamlEntries } from "./yaml";

/** JSON reads as YAML once its comments and tabs are gone. */
const asYaml = (json: string): string =>
  json.replace(/("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[\s\S]*?\*\/|\t/g, (all, quoted) => quoted ?? all.replace(/./g, " "));

function entriesIn(path: string, text: string): Parsed<Entry[]> {
  if (/\.jsonc?$|\.(?:nyc|c8)rc$/.test(path)) return readYamlEntries(asYaml(text));
  if (/\.ya?ml$/.test(path)) return readYamlEntries(text);
  if (path.endsWith(".toml")) return readTomlEntries(text);
  if (path.endsWith(".xml")) return readXmlEntries(text);
  if (/\.(?:ini|cfg|coveragerc)$/.test(path)) return { ok: true, value: readIniEntries(text) };
  return { ok: true, value: /\.gradle(?:\.kts)?$|Jenkinsfile$/.test(path) ? readBlockEntries(text) : [] };
}

/** A file that holds no settings, such as a Makefile, has no entries. */
export function readEntries(path: string, text: string): Parsed<Entry[]> {
  try {
    return entriesIn(path, text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ok: false, problems: [{ line: 0, message: "It is nested too deeply." }] };
  }
}
