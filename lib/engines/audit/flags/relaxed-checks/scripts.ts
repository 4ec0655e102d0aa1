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
    const runs = (scripts.get(owner) ?? []).flatMap((script) =>
      runsIn({ ...script, owner, folder: folderOf(path), standing: "binding", follow }),
    );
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
  const scripts = childAt(file.root, "scripts")?.children ?? [];
  const partsOf = (name: string): NonNullable<ReturnType<Named["get"]>> =>
    scripts
      .filter(({ key }) => [`pre${name}`, name, `post${name}`].includes(key))
      .map(({ value, line }) => ({ text: value ?? "", stopsEarly: false, locate: locator(file, line, 0) }));
  return gatesOf(file, new Map(scripts.map(({ key }) => [key, partsOf(key)])));
}

export function recipeGates(file: SettingsFile): Gates {
  const tool = /justfile$/i.test(file.path) ? "just" : "make";
  // A dash before a line tells make to go on after its failure.
  const text = file.text.replace(/(?<!\\\n)^([ \t]+)@?-@?((?:.*\\\n)*.*)/gm, "$1$2 || true");
  const lines = file.text.split("\n");
  const mode = text.includes("pipefail") ? "set -o pipefail; " : "";
  const scripts: Named = new Map();
  for (const [name, recipe] of readRecipes(text, tool)) {
    const at = Math.max(
      0,
      lines.findIndex((line) => line.split(":")[0]?.split(" ").includes(name) && line.includes(":")),
    );
    const length = lines.slice(at + 1).findIndex((line) => /^[^\s#]/.test(line));
    const locate = locator(file, at + 1, length === -1 ? lines.length : length);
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
