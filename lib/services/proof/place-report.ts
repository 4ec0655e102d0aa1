import { posix } from "node:path";
import { type CommitRef, readFiles } from "@/lib/adapters/git/commit-source";
import { listPaths } from "@/lib/adapters/git/search";
import { unique } from "@/lib/engines/collections";
import { withPaths } from "@/lib/engines/proof/matrix";
import { nameSome, placePaths } from "@/lib/engines/proof/paths";
import { shortCommit } from "@/lib/formats/ids";
import { sourceDigest } from "@/lib/formats/reports/json/mutation";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { decodeText } from "@/lib/formats/text";
import { type LooseMatrix, type Packed, pack, unpack } from "./packed";

/** What a finished run stores. */
export interface Outcome {
  matrix: Packed;
  targets: string[];
  paths: string[];
  notes: string[];
}

/** A report that names no test file may be about any in the language of the code that it mutates. */
function testFilesBeside(mutated: string[], paths: string[]): string[] {
  const languages = new Set(mutated.map((path) => testLanguageOf(`test/any_test${posix.extname(path)}`)));
  languages.delete(null);
  return paths.filter((path) => languages.has(testLanguageOf(path)));
}

/** Gives a report the paths of the commit that it is said to be for, and refuses it if it was made from other code. */
export async function placeReport({
  ref,
  report,
}: {
  ref: CommitRef;
  report: Uint8Array;
}): Promise<Outcome | { refusal: string }> {
  const { sources, ...matrix } = await unpack<LooseMatrix>(report);
  const commit = `commit ${shortCommit(ref.commit)}`;
  const [mutated = [], tested = []] = [matrix.mutants, matrix.tests].map((all) =>
    unique(all.map(({ file }) => file)).filter(Boolean),
  );
  const paths = await listPaths(ref);
  const placed = placePaths(unique([...mutated, ...tested]), paths);
  const inCommit = (files: string[]): string[] => files.flatMap((file) => placed.get(file) ?? []);
  const missing = mutated.filter((file) => !placed.has(file));
  if (missing.length === mutated.length)
    return { refusal: `It mutates ${nameSome(missing)}, which ${commit} does not have.` };

  const embedded = sources.filter(([file]) => placed.has(file));
  const files = await readFiles(ref, inCommit(embedded.map(([file]) => file)));
  const differing = embedded.filter(([file, digest]) => {
    const bytes = files.get(placed.get(file) ?? "");
    return !bytes || sourceDigest(decodeText(bytes).text) !== digest;
  });
  if (differing.length > 0) {
    const names = nameSome(inCommit(differing.map(([file]) => file)));
    return { refusal: `It was made from other code than ${commit}: its copy of ${names} differs.` };
  }

  const named = inCommit(tested);
  const targets = named.length > 0 ? named : testFilesBeside(inCommit(mutated), paths);
  const notes = [
    ...(embedded.length === 0
      ? [`The report holds no sources, so nothing shows that it was made from ${commit}.`]
      : []),
    ...(missing.length > 0 ? [`It mutates ${nameSome(missing)}, which could not be found in ${commit}.`] : []),
  ];
  const packed = await pack(withPaths(matrix, (file) => placed.get(file) ?? file));
  return { matrix: packed, targets, paths: unique([...targets, ...inCommit(mutated)]), notes };
}
