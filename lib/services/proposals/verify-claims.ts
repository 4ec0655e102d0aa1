import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { findCommit } from "@/lib/adapters/git/search";
import { parseTestFile } from "@/lib/adapters/test-parser";
import { groupBy } from "@/lib/engines/collections";
import { type CitedFile, type Claim, refusalOfClaim } from "@/lib/engines/review/claims";
import type { Refusal } from "@/lib/engines/review/proposal";
import { shortCommit } from "@/lib/formats/ids";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { decodeText } from "@/lib/formats/text";
import { describeFault, readTestFiles, testsIn } from "./test-files";

async function testsOf(path: string, bytes: Buffer, text: string): Promise<CitedFile["tests"]> {
  if (featureOfPlanPath(path)) {
    const written = await testsIn(path, bytes);
    return typeof written === "string" ? written : written.map(({ test }) => test);
  }
  const parsed = await parseTestFile(path, text);
  if (!parsed.ok) return describeFault(path, parsed.problems);
  return parsed.value.tests.map((test) => ({ ...test, isSkipped: test.skip?.isConditional === false }));
}

async function readCited(ref: CommitRef, claims: Claim[]): Promise<Map<string, CitedFile | string>> {
  const byFile = groupBy(claims, ({ file }) => file);
  // An audited commit goes when its branch does.
  const gone = `the commit ${shortCommit(ref.commit)} is no longer in the repository`;
  if (!(await findCommit(ref.gitDir, ref.commit))) return new Map([...byFile.keys()].map((path) => [path, gone]));

  const cited = new Map<string, CitedFile | string>();
  for (const [path, bytes] of await readTestFiles(ref, [...byFile.keys()])) {
    if (typeof bytes === "string") {
      cited.set(path, bytes);
      continue;
    }
    const { text } = decodeText(bytes);
    const holdsCover = byFile.get(path)?.some(({ kind }) => kind === "cover");
    cited.set(path, { text, tests: holdsCover ? await testsOf(path, bytes, text) : undefined });
  }
  return cited;
}

/**
 * For each item, why its first false claim is false. The files are read from git again, so that nothing which an engine
 * has kept or worked out vouches for itself. Runs on the engine thread.
 */
export async function verifyClaims({
  ref,
  byItem,
}: {
  ref: CommitRef;
  byItem: Claim[][];
}): Promise<(Refusal | null)[]> {
  const cited = await readCited(ref, byItem.flat());
  return byItem.map((claims) => {
    const refusals = claims.map((claim) => refusalOfClaim(claim, cited.get(claim.file) ?? "there is no such file"));
    return refusals.find((refusal) => refusal !== null) ?? null;
  });
}
