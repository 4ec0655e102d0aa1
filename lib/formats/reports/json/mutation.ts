import { MOST_ENTRIES, pastLimit } from "../limits";
import { tidyPath } from "../names";
import type { MutationSummary } from "../report";
import { each, eachMember, flag, list, number, object, type Shape, text } from "../syntax/shape";
import { type JsonFormat, jsonFormat } from "./format";

interface Mutant {
  id: string;
  file: string;
  line: number | null;
  mutator: string;
  /** `Killed`, `Survived`, `NoCoverage`, `Timeout`, or one that does not count in the score. */
  status: string;
  /** Test ids, which the report need not list among its tests. Many runs stop at a mutant's first killer. */
  killedBy: string[];
  /** Null where the report does not say. */
  coveredBy: string[] | null;
  /** It runs when its module loads, so no test covers it alone. */
  isStatic: boolean;
}

interface MutationTest {
  id: string;
  /** With the titles of its describe blocks before it. */
  name: string;
  file: string;
  line: number | null;
}

/** Where a reader puts what a summary leaves out. */
export interface MutationDetails {
  mutants: Mutant[];
  /** By id. Tests of one name may share it. */
  tests: Map<string, MutationTest>;
}

const location = object({ start: object({ line: number }) }, ({ start }) => start?.line);
const MUTANT = { id: text, mutatorName: text, status: text, static: flag, location };
const TEST_IDS = { killedBy: list(text), coveredBy: list(text) };

function mutantIn(file: string, keep: (mutant: Mutant) => void): Shape<void> {
  return object({ ...MUTANT, ...TEST_IDS }, (it) =>
    keep({
      id: it.id ?? "",
      file,
      line: it.location ?? null,
      mutator: it.mutatorName ?? "",
      status: it.status ?? "",
      killedBy: it.killedBy ?? [],
      coveredBy: it.coveredBy ?? null,
      isStatic: it.static ?? false,
    }),
  );
}

const testIn = (file: string, keep: (test: MutationTest) => void): Shape<void> =>
  object({ id: text, name: text, location }, ({ id = "", name = "", location: line = null }) =>
    keep({ id, name, file, line }),
  );

export function mutationFormat(details?: MutationDetails): JsonFormat {
  let [mutants, detected, undetected] = [0, 0, 0];
  function keepMutant(mutant: Mutant): void {
    if (++mutants > MOST_ENTRIES) throw pastLimit(MOST_ENTRIES, "mutants");
    if (mutant.status === "Killed" || mutant.status === "Timeout") detected++;
    if (mutant.status === "Survived" || mutant.status === "NoCoverage") undetected++;
    details?.mutants.push(mutant);
  }
  const keepTest = (test: MutationTest): void => void details?.tests.set(test.id, test);

  const members = {
    schemaVersion: text,
    files: eachMember((path) => object({ mutants: each(mutantIn(tidyPath(path), keepMutant)) })),
    testFiles: eachMember((path) => object({ tests: each(testIn(tidyPath(path), keepTest)) })),
  };
  return jsonFormat(members, ({ schemaVersion, files }): MutationSummary | undefined => {
    if (!files || (mutants === 0 && !schemaVersion)) return undefined;
    const scored = detected + undetected;
    const score = scored === 0 ? null : Number(((100 * detected) / scored).toFixed(2));
    const notes = scored < mutants ? [`The score leaves out ${mutants - scored} that did not run to a verdict.`] : [];
    return { kind: "mutation", format: "mutation", mutants, score, notes };
  });
}
