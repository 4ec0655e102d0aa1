import { type MutationDetails, noDetails, type ReportedMutant } from "@/lib/formats/reports/json/mutation";
import { MOST_MENTIONS, pastLimit } from "@/lib/formats/reports/limits";
import { tidyPart } from "@/lib/formats/reports/names";
import { readReport, UnreadableReport } from "@/lib/formats/reports/read";
import { shorten } from "@/lib/formats/text";
import { unique } from "../collections";
import type { KillMatrix, Mutant } from "./kills";

const KILLED = ["Killed", "Timeout"];
const JUDGED = [...KILLED, "Survived", "NoCoverage"];
const KNOWN = [...JUDGED, "CompileError", "RuntimeError", "Ignored", "Pending"];
const LONGEST_REPLACEMENT = 120;

/** Only a test that runs a mutant can kill it, and every test runs a static one. */
const leavesNoOtherKiller = ({ killedBy, coveredBy, isStatic }: ReportedMutant): boolean =>
  !isStatic && coveredBy !== null && coveredBy.length > 0 && coveredBy.every((id) => killedBy.includes(id));

/** A run that bails may still name several killers, when tests ran at once, so its configuration counts first. */
function isFirstKillerOnly({ mutants, disablesBail }: MutationDetails): boolean {
  const killed = mutants.filter(({ status }) => status === "Killed");
  if (killed.length > 0 && killed.every(({ killedBy }) => killedBy.length === 0)) return true;
  if (disablesBail !== null) return !disablesBail;
  return killed.every(({ killedBy }) => new Set(killedBy).size < 2) && !killed.every(leavesNoOtherKiller);
}

/** Leaving such a mutant out could hide a test's only kill. */
function refuseUnknownStatus({ mutants }: MutationDetails): void {
  const odd = mutants.find(({ status, killedBy }) => killedBy.length > 0 && !KNOWN.includes(status));
  if (!odd) return;
  throw new UnreadableReport(
    `A mutant of ${odd.file} names a killer, but its status is “${shorten(tidyPart(odd.status), 40)}”. The schema has ${KNOWN.join(", ")}.`,
  );
}

/** Leaves out the mutants that never ran to a verdict. */
export function killMatrixOf(details: MutationDetails): KillMatrix {
  if (details.mentions > MOST_MENTIONS) throw pastLimit(MOST_MENTIONS, "links between a mutant and a test");
  refuseUnknownStatus(details);
  const tests: KillMatrix["tests"] = [];
  const indexes = new Map<string, number>();
  function indexOf(id: string): number {
    if (!indexes.has(id)) {
      // Some converters list no tests, and give a killer's name as its id.
      const { name, file, line } = details.tests.get(id) ?? { name: id, file: "", line: null };
      indexes.set(id, tests.push({ id, name: tidyPart(name || id), file, line }) - 1);
    }
    return indexes.get(id) as number;
  }
  const indexesOf = (ids: string[]): number[] => unique(ids.map(indexOf)).sort((a, b) => a - b);
  for (const id of details.tests.keys()) indexOf(id);

  function mutantOf({
    file,
    line,
    mutator,
    replacement,
    status,
    killedBy,
    coveredBy,
    isStatic,
  }: ReportedMutant): Mutant {
    const isKilled = KILLED.includes(status);
    const killers = isKilled ? indexesOf(killedBy) : [];
    const suspects = isKilled && killers.length === 0 && !isStatic ? indexesOf(coveredBy ?? []) : [];
    return {
      file,
      line,
      mutator: tidyPart(mutator),
      replacement: replacement && shorten(tidyPart(replacement), LONGEST_REPLACEMENT),
      isKilled,
      killers,
      ...(suspects.length > 0 && { suspects }),
    };
  }
  const mutants = details.mutants.filter(({ status }) => JUDGED.includes(status)).map(mutantOf);
  return { tests, mutants, isFirstKillerOnly: isFirstKillerOnly(details) };
}

/** Throws `UnreadableReport`, also for a report of another kind. */
async function readMutationDetails(chunks: AsyncIterable<Uint8Array>): Promise<MutationDetails> {
  const details = noDetails();
  const { kind } = await readReport(chunks, details);
  if (kind === "mutation") return details;
  throw new UnreadableReport(
    `It is a ${kind === "tests" ? "test" : kind} report, and not one in the mutation-testing schema.`,
  );
}

export const readKillMatrix = async (chunks: AsyncIterable<Uint8Array>): Promise<KillMatrix> =>
  killMatrixOf(await readMutationDetails(chunks));

export const withPaths = ({ tests, mutants, ...rest }: KillMatrix, pathOf: (file: string) => string): KillMatrix => ({
  ...rest,
  tests: tests.map((test) => ({ ...test, file: test.file && pathOf(test.file) })),
  mutants: mutants.map((mutant) => ({ ...mutant, file: pathOf(mutant.file) })),
});

/** For runs that share no test, such as those of a repository's projects. */
export function mergeMatrices(matrices: KillMatrix[]): KillMatrix {
  const merged: KillMatrix = {
    tests: [],
    mutants: [],
    isFirstKillerOnly: matrices.some((one) => one.isFirstKillerOnly),
  };
  for (const { tests, mutants } of matrices) {
    const moved = (indexes: number[]): number[] => indexes.map((index) => index + merged.tests.length);
    for (const { killers, suspects, ...mutant } of mutants)
      merged.mutants.push({ ...mutant, killers: moved(killers), ...(suspects && { suspects: moved(suspects) }) });
    merged.tests = merged.tests.concat(tests);
  }
  return merged;
}
