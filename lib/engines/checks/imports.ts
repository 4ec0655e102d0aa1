import { fileNameOf, folderOf, foldersAbove } from "@/lib/formats/file-paths";
import { groupBy, unique } from "../collections";
import { SCRIPTS } from "../diagnosis/runners/runner";
import { resolveFrom } from "../harness/reviews/resolve";
import { resolveImport, specifiersIn } from "../proof/stryker/imports";

export const hasImports = (path: string): boolean => SCRIPTS.test(path) || /\.(?:py|go|java)$/.test(path);

const GO_STANDARD =
  /^(?:net|os|io|path|encoding|crypto|database|text|html|log|math|sync|testing|runtime|container|go)\//;

/** `from a import b` may name the module `a.b`. */
function pythonModulesIn(text: string): string[] {
  return [...text.matchAll(/^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|.*)/gm)].flatMap(([, from, list = ""]) => {
    const names = list.replace(/#.*|\bas +\w+/g, "").match(/[\w.]+/g) ?? [];
    return from ? [from, ...names.map((name) => `${from.replace(/\w$/, "$&.")}${name}`)] : names;
  });
}

/** Finds the repository's files that one uses, by the look of its text. */
export function importFinder(paths: string[]): (path: string, text: string) => string[] {
  const [known, byName, byFolder] = [new Set(paths), groupBy(paths, fileNameOf), groupBy(paths, folderOf)];
  const manifests = new Map(byName.get("package.json")?.map((path) => [folderOf(path), {}]));
  const endingIn = (end: string): string[] =>
    byName.get(fileNameOf(end))?.filter((path) => `/${path}`.endsWith(`/${end}`)) ?? [];
  const goPackage = (folder: string): string[] =>
    byFolder.get(folder)?.filter((path) => /(?<!_test)\.go$/.test(path)) ?? [];

  function pythonFiles(from: string, module: string): string[] {
    const dots = module.search(/[^.]|$/);
    const stem = module.slice(dots).replaceAll(".", "/");
    const ends = [`${stem}.py`, `${stem || "."}/__init__.py`];
    if (dots > 0)
      return ends.map((end) => resolveFrom(from, "../".repeat(dots - 1) + end)).filter((it) => known.has(it));
    const roots = foldersAbove(from).flatMap((folder) =>
      ["", "src/", "lib/"].map((sub) => (folder && `${folder}/`) + sub),
    );
    return roots.flatMap((root) => ends.map((end) => root + end)).filter((it) => known.has(it));
  }

  function goFiles(from: string, text: string): string[] {
    const sources =
      (text.match(/^import\s*(?:\([^)]*\)|.*)/gm) ?? []).join().match(/(?<=")[^"\s]+\/[^"\s]+(?=")/g) ?? [];
    const folders = sources
      .filter((source) => !GO_STANDARD.test(source))
      .flatMap((source) => {
        const tails = source.split("/").map((_, at, parts) => parts.slice(at + 1).join("/"));
        return tails.find((tail) => tail && byFolder.has(tail)) ?? [];
      });
    return [folderOf(from), ...folders].flatMap(goPackage);
  }

  /** A class of the same package needs no import. */
  function javaFiles(text: string): string[] {
    const packages = [...text.matchAll(/^(?:package|import(?: static)?) +((?:[a-z]\w*\.?)+)/gm)];
    const folders = new Set(packages.map(([, name = ""]) => name.replace(/\.?$/, ".").replaceAll(".", "/")));
    return unique(text.match(/\b[A-Z]\w*/g) ?? [])
      .filter((name) => byName.has(`${name}.java`))
      .flatMap((name) =>
        [...folders, ...(folders.size > 0 ? [] : [""])].flatMap((it) => endingIn(`${it}${name}.java`)),
      );
  }

  return (path, text) => {
    if (path.endsWith(".py")) return pythonModulesIn(text).flatMap((module) => pythonFiles(path, module));
    if (path.endsWith(".go")) return goFiles(path, text);
    if (path.endsWith(".java")) return javaFiles(text);
    return specifiersIn(text).flatMap((specifier) => resolveImport(path, specifier, known, manifests) ?? []);
  };
}
