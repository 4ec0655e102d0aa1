import { fileNameOf, folderOf, foldersAbove } from "@/lib/formats/file-paths";
import { unique } from "../collections";
import { isTestFile } from "../diagnosis/locate";
import { depthOf, isOwnFile, type RepositoryFiles } from "./files";
import type { Ecosystem } from "./tools";

export interface Project {
  ecosystem: Ecosystem;
  folder: string;
}

const MARKS: Record<Ecosystem, { manifest: RegExp; source: RegExp }> = {
  node: { manifest: /^package\.json$/, source: /\.[cm]?[jt]sx?$/ },
  python: {
    manifest: /^(?:pyproject\.toml|setup\.py|setup\.cfg|pytest\.ini|tox\.ini|requirements\.txt)$/,
    source: /\.py$/,
  },
  go: { manifest: /^go\.mod$/, source: /\.go$/ },
  rust: { manifest: /^Cargo\.toml$/, source: /\.rs$/ },
  java: { manifest: /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/, source: /\.(?:java|kt)$/ },
};
const DEEPEST = 2;

export const testsOf = ({ paths }: RepositoryFiles, { ecosystem, folder }: Project): string[] =>
  paths.filter(
    (path) =>
      MARKS[ecosystem].source.test(path) &&
      (ecosystem === "rust" || isTestFile(path)) &&
      isOwnFile(path) &&
      foldersAbove(path).includes(folder),
  );

/** The outermost projects of each language. Scripts with tests and no manifest count, where nothing else does. */
export function projectsOf(files: RepositoryFiles): Project[] {
  const near = files.paths.filter((path) => isOwnFile(path) && !/^\./.test(path) && depthOf(folderOf(path)) <= DEEPEST);
  const projects = (Object.keys(MARKS) as Ecosystem[]).flatMap((ecosystem) => {
    const folders = unique(near.filter((path) => MARKS[ecosystem].manifest.test(fileNameOf(path))).map(folderOf));
    const outermost = folders.filter((folder) => !folder || !foldersAbove(folder).some((one) => folders.includes(one)));
    return outermost.map((folder) => ({ ecosystem, folder }));
  });
  const hasTests = (project: Project): boolean => testsOf(files, project).length > 0;
  const kept = projects.filter((project) => project.folder === "" || hasTests(project));
  if (kept.length > 0) return kept;
  return (["node", "python"] as const).map((ecosystem) => ({ ecosystem, folder: "" })).filter(hasTests);
}
