import { fileNameOf, folderOf } from "@/lib/formats/file-paths";
import { escapePattern } from "@/lib/formats/text";
import { resolveFrom } from "./resolve";

export interface SourceFile {
  path: string;
  text: string;
}

/** `maybe` is a mention that a search cannot resolve: an alias, a computed import, a line of configuration. */
export type Reference = "imports" | "maybe" | null;

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const PROSE = /\.(?:mdx?|rst|txt|adoc|html|snap|lock)$|(?:^|\/)(?:CHANGE|HISTORY|CODEOWNERS|\.\w+ignore)[^/]*$/i;
const SPECIFIER = /\b(?:from|import|require\w*|[mM]ock|importActual)\s*\(?\s*["'`]([^"'`\n]+)["'`]\s*(\+)?/g;
const SWEEP = /\b(?:import\.meta\.glob\w*|require\.context)\s*(?:<[^>]*>)?\(\s*\[?\s*["'`]([^"'`*{\n]*)/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|(?:.*\\\r?\n)*.*)/gm;

/** Text of which one must be in a script that loads files without naming them. */
export const COMPUTED_IMPORTS = ["import.meta.glob", "require.context", "require(`", "import(`", "/' +", '/" +'];

const moduleOf = (path: string): string => path.replace(/\.\w+$/, "").replace(/\/(?:index|__init__)$/, "");
const isBelow = (path: string, folder: string): boolean => folder === "" || path.startsWith(`${folder}/`);
const hasWord = (text: string, word: string): boolean =>
  new RegExp(`(?<![\\w-])${escapePattern(word)}(?![\\w-])`).test(text);

/** The name that any file which imports the helper must contain, unless it is a neighbour. */
export const nameOf = (path: string): string => fileNameOf(path.endsWith(".go") ? folderOf(path) : moduleOf(path));

/** Whether the file can use the helper without naming it. */
export function isNeighbour(helper: string, path: string): boolean {
  const folder = folderOf(helper);
  if (helper.endsWith(".go")) return path.endsWith(".go") && folderOf(path) === folder;
  return /(?:^|\/)(?:index\.\w+|__init__\.py|conftest\.py)$/.test(helper) && isBelow(path, folder);
}

function inScript(helper: string, { path, text }: SourceFile): Reference {
  const from = (specifier: string): string => resolveFrom(path, specifier);
  const isHelper = (place: string): boolean =>
    place === helper || place.replace(SCRIPT, "").replace(/\/(?:index)?$/, "") === moduleOf(helper);
  let found: Reference = null;
  for (const [, specifier = "", plus] of text.matchAll(SPECIFIER)) {
    const [fixed = "", hole] = specifier.split("${");
    if (plus || hole !== undefined) {
      if (fixed.startsWith(".") && helper.startsWith(from(fixed))) found = "maybe";
    } else if (specifier.startsWith(".")) {
      if (isHelper(from(specifier))) return "imports";
    } else if (/^[@~#]|\//.test(specifier)) {
      const tail = specifier.replace(SCRIPT, "").replace(/^[@~#][\w-]*\/|^[@~#]/, "");
      if (`/${moduleOf(helper)}`.endsWith(`/${tail}`)) found = "maybe";
    }
  }
  const isSwept = [...text.matchAll(SWEEP)].some(([, start = ""]) => helper.startsWith(from(start)));
  return isSwept ? "maybe" : found;
}

function inPython(helper: string, { path, text }: SourceFile): Reference {
  if (
    fileNameOf(helper) === "conftest.py" &&
    isNeighbour(helper, path) &&
    /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/.test(path)
  )
    return "imports";
  const module = moduleOf(helper);
  let found: Reference = null;
  for (const [, from, list = ""] of text.matchAll(PYTHON_IMPORT)) {
    const names = list.replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+/g) ?? [];
    const [, dots = "", base = ""] = /^(\.*)(.*)/.exec(from ?? "") ?? [];
    for (const dotted of [base, ...names.map((name) => (base ? `${base}.${name}` : name))]) {
      const tail = dotted.replaceAll(".", "/");
      if (dots) {
        if (resolveFrom(path, "../".repeat(dots.length - 1) + tail) === module) return "imports";
      } else if (tail && `/${module}`.endsWith(`/${tail}`)) {
        // From elsewhere it is this module only if the runner puts that folder on the path.
        if (isBelow(path, module.slice(0, -tail.length - 1))) return "imports";
        found = "maybe";
      }
    }
  }
  const isLoadedByName = /pytest_plugins|import_module|__import__/.test(text);
  return isLoadedByName && new RegExp(`["'.]${escapePattern(nameOf(helper))}["']`).test(text) ? "maybe" : found;
}

function inGo(helper: SourceFile, { path, text }: SourceFile): Reference {
  if (!isNeighbour(helper.path, path))
    return !helper.path.endsWith("_test.go") && text.includes(`/${folderOf(helper.path)}"`) ? "imports" : null;
  if (helper.path.endsWith("_test.go") && !path.endsWith("_test.go")) return null;
  const groups = [...helper.text.matchAll(/^(?:var|const|type) \(([\s\S]*?)^\)/gm)].map(([, body]) => body).join("");
  const declared = [
    ...helper.text.matchAll(/^(?:func(?: \([^)]*\))?|var|const|type) (\w+)/gm),
    ...groups.matchAll(/^\t(\w+)/gm),
  ];
  const isUsed = declared.some(
    ([, name = ""]) => name === "TestMain" || name === "init" || (name !== "_" && hasWord(text, name)),
  );
  return isUsed ? "imports" : null;
}

function inJava(helper: SourceFile, { text }: SourceFile): Reference {
  const packageOf = (source: string): string => /^[^\S\r\n]*package\s+([\w.]+)/m.exec(source)?.[1] ?? "";
  const [name, home] = [nameOf(helper.path), packageOf(helper.text)];
  if (!hasWord(text, name)) return null;
  return packageOf(text) === home || hasWord(text, `${home}.${name}`) || text.includes(`${home}.*`) ? "imports" : null;
}

function inCode(helper: SourceFile, file: SourceFile): Reference {
  const bothAre = (extension: string): boolean => helper.path.endsWith(extension) && file.path.endsWith(extension);
  if (bothAre(".py")) return inPython(helper.path, file);
  if (bothAre(".go")) return inGo(helper, file);
  if (bothAre(".java")) return inJava(helper, file);
  return SCRIPT.test(file.path) ? inScript(helper.path, file) : null;
}

export function referenceTo(helper: SourceFile, file: SourceFile): Reference {
  if (file.path === helper.path || PROSE.test(file.path)) return null;
  const reference = inCode(helper, file);
  if (reference || /\.(?:go|java)$/.test(file.path)) return reference;
  // Runners load set-up files that their configuration names.
  const rest = SCRIPT.test(file.path) ? file.text.replace(SPECIFIER, "") : file.text.replace(PYTHON_IMPORT, "");
  const folder = folderOf(file.path);
  const local = folder && isBelow(helper.path, folder) ? helper.path.slice(folder.length + 1) : helper.path;
  const bare = local.replace(/\.\w+$/, "");
  const spellings = helper.path.endsWith(".java") ? [nameOf(helper.path)] : [local, helper.path];
  if (bare.includes("/")) spellings.push(bare, bare.replaceAll("/", "."));
  return spellings.some((spelling) => hasWord(rest, spelling)) ? "maybe" : null;
}
