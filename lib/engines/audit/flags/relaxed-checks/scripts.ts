import picomatch from "picomatch";
import { folderOf } from "@/lib/formats/file-paths";
import { readRecipes } from "@/lib/formats/recipes";
import { childAt, leavesOf, type SettingsFile } from "@/lib/formats/settings/entry";
import { locator, runsIn, type Script } from "./commands";
import type { Gates, Run } from "./model";
import { namesCheck } from "./programs";

type Named = Map<string, Pick<Script, "text" | "stopsEarly" | "locate">[]>;

const MOST_RUNS = 200;

/** A gate for each script that is named like a check, with all that it starts in the same file. */
function gatesOf({ path }: SettingsFile, scripts: Named): Gates {
  const known = new Map<string, Run[]>();
  const runsOf = (owner: string): Run[] => {
    if (known.has(owner)) return known.get(owner) ?? [];
    known.set(owner, []);
    const runs: Run[] = [];
    for (const script of scripts.get(owner) ?? []) {
      if (runs.length >= MOST_RUNS) break;
      runs.push(
        ...runsIn({ ...script, owner, folder: folderOf(path), standing: "binding", follow }).slice(0, MOST_RUNS),
      );
    }
    known.set(owner, runs.slice(0, MOST_RUNS));
    return runsOf(owner);
  };
  const follow = (name: string): Run[] =>
    name.includes("*")
      ? [...scripts.keys()].filter((one) => picomatch.isMatch(one, name)).flatMap(runsOf)
      : runsOf(name);
  return new Map([...scripts.keys()].filter(namesCheck).map((name) => [`${path} ${name}`, runsOf(name)]));
}

export function manifestGates(file: SettingsFile): Gates {
  // Of two scripts with one name, npm runs the last.
  const scripts = new Map(childAt(file.root, "scripts")?.children.map((entry) => [entry.key, entry]));
  const partsOf = (name: string): NonNullable<ReturnType<Named["get"]>> =>
    [`pre${name}`, name, `post${name}`]
      .flatMap((key) => scripts.get(key) ?? [])
      .map(({ value, line }) => ({ text: value ?? "", stopsEarly: false, locate: locator(file, line, 0) }));
  return gatesOf(file, new Map([...scripts.keys()].map((name) => [name, partsOf(name)])));
}

/** Where each target is first named, and how many lines belong to it there. */
function rulesIn(lines: string[]): Map<string, { at: number; length: number }> {
  const rules = new Map<string, { at: number; length: number }>();
  let end = lines.length;
  for (const [at, line] of [...lines.entries()].reverse()) {
    const names = line.includes(":") ? line.slice(0, line.indexOf(":")).split(" ") : [];
    for (const name of names) rules.set(name.replace(/^@/, ""), { at, length: end - at - 1 });
    if (/^[^\s#]/.test(line)) end = at;
  }
  return rules;
}

export function recipeGates(file: SettingsFile): Gates {
  const tool = /justfile$/i.test(file.path) ? "just" : "make";
  // A dash before a line tells make to go on after its failure.
  const text = file.text.replace(/(?<!\\\n)^([ \t]+)@?-@?((?:.*\\\n)*.*)/gm, "$1$2 || true");
  const rules = rulesIn(file.text.split("\n"));
  const mode = text.includes("pipefail") ? "set -o pipefail; " : "";
  const scripts: Named = new Map();
  for (const [name, recipe] of readRecipes(text, tool)) {
    const { at, length } = rules.get(name) ?? { at: 0, length: 0 };
    const locate = locator(file, at + 1, length);
    const commands = [...recipe.needs.map((need) => `${tool} ${need}`), ...recipe.lines];
    scripts.set(
      name,
      commands.map((command) => ({ text: mode + command, stopsEarly: false, locate })),
    );
  }
  return gatesOf(file, scripts);
}

export function shellGates(file: SettingsFile): Gates {
  const { path, text } = file;
  const script = { text, owner: path, folder: "", stopsEarly: /^#!.* -\w*e/.test(text) };
  return new Map([[path, runsIn({ ...script, standing: "binding", locate: locator(file, 1, text.length) })]]);
}

export function toxGates(file: SettingsFile): Gates {
  const leaves = leavesOf(file.root).filter(({ keys }) => /^testenv\b/.test(keys[0] ?? ""));
  const runs = leaves
    .filter(({ keys }) => keys[1] === "commands")
    .flatMap(({ keys: [owner = ""], value, line }) => {
      const forgives = leaves.some((it) => it.keys.join() === `${owner},ignore_outcome` && /true/i.test(it.value));
      const command = value.replace(/^[\w!{},-]+: +/, "");
      return runsIn({
        text: command.replace(/^- */, "").replace("{envpython}", "python"),
        owner,
        folder: folderOf(file.path),
        standing: forgives || command.startsWith("-") ? "forgiven" : "binding",
        stopsEarly: true,
        locate: locator(file, line, 0),
      });
    });
  return new Map(runs.length > 0 || leaves.length > 0 ? [[`${file.path} tox`, runs]] : []);
}

export function noxGates(file: SettingsFile): Gates {
  const runs = leavesOf(file.root).flatMap(({ keys: [owner = ""], value: text, line }) =>
    runsIn({
      text,
      owner,
      folder: folderOf(file.path),
      standing: "binding",
      stopsEarly: true,
      locate: locator(file, line, 0),
    }),
  );
  return new Map([[`${file.path} nox`, runs]]);
}
