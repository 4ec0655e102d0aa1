import { foldersAbove } from "@/lib/formats/file-paths";
import { scriptFile } from "@/lib/formats/test-code/anatomy/project";
import { resolveFrom } from "../../harness/reviews/resolve";

const SPECIFIER = /(?:\bfrom|\bimport\s*\(?|\b(?:require|importActual|requireActual)\s*\()\s*["']([^"'\n]+)["']/g;
/** What projects call their own top, or their `src`. */
const ALIAS = /^(?:[@~#$]\/|[~#$](?=\w)|(?=(?:src|lib|app)\/))/;

/** By their look alone, so one in a comment counts too. That costs only a file of mutants that no test runs. */
export const specifiersIn = (text: string): string[] =>
  [...text.matchAll(SPECIFIER)].map(([, specifier]) => specifier as string);

export interface Manifest {
  name?: unknown;
  main?: unknown;
}

/** The file that an import means, if it is the repository's. `manifests` are by folder. */
export function resolveImport(
  from: string,
  specifier: string,
  paths: Set<string>,
  manifests: Map<string, Manifest>,
): string | undefined {
  function find(place: string): string | undefined {
    const path = resolveFrom("", place);
    const { main } = manifests.get(path) ?? {};
    // A package's main file is often built, and then is not in the repository.
    const entries = manifests.has(path) ? [typeof main === "string" ? main : ".", ".", "src"] : ["."];
    return entries.map((entry) => scriptFile(paths, resolveFrom(`${path}/`, entry))).find(Boolean);
  }
  if (/^\.\.?(?:\/|$)/.test(specifier)) return find(resolveFrom(from, specifier));

  const places = foldersAbove(from).flatMap((folder) => {
    const name = manifests.get(folder)?.name;
    const isOwn = typeof name === "string" && `${specifier}/`.startsWith(`${name}/`);
    if (!isOwn && !ALIAS.test(specifier)) return [];
    const rest = isOwn ? specifier.slice(name.length) : specifier.replace(ALIAS, "");
    return manifests.has(folder) ? [`${folder}/${rest}`, `${folder}/src/${rest}`] : [];
  });
  return places.map(find).find(Boolean);
}
