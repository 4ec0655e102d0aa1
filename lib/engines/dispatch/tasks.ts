import type { PacketTest } from "@/lib/formats/agents/packet";
import type { PlanTask } from "@/lib/formats/task-plan/model";
import { plainPath, readTestReference } from "@/lib/formats/task-plan/references";
import { unique } from "../collections";
import { isTestFile } from "../diagnosis/locate";
import { isInTestTree } from "../harness/reviews/file-class";
import { isDocument } from "../verification/impact";
import type { Unit } from "./model";

const isWritten = ({ disposition }: PacketTest): boolean => ["new-surface", "behavior-change"].includes(disposition);

export const testsOf = ({ tddSpec }: PlanTask): PacketTest[] =>
  (tddSpec ?? []).map(({ requirement, disposition, file, givenWhenThen, skeleton, coveredBy }) => ({
    ...{ requirement, disposition, givenWhenThen, skeleton, coveredBy },
    file: plainPath(file),
  }));

/** A test that the plan has a task write is among its files, declared or not. */
export function unitOf(task: PlanTask, given: Pick<Unit, "score" | "agent">, hasRunner: boolean): Unit {
  const tests = testsOf(task);
  const has = (disposition: string): boolean => hasRunner && tests.some((test) => test.disposition === disposition);
  const written = tests.flatMap((test) => (isWritten(test) && test.file ? test.file : []));
  return {
    ...{ id: task.id, title: task.title, dependsOn: task.dependsOn, ...given },
    hasRisk: Boolean(task.facets?.risks.length),
    files: unique([...task.declaredFiles, ...written]),
    proof: has("new-surface") ? "red-green" : has("behavior-change") || has("covered-by-existing") ? "green" : "none",
  };
}

export interface ProofFiles {
  /** These must fail without the work. */
  fresh: string[];
  /** These must pass with it. */
  all: string[];
}

/** An entry that names no file stands for the test files that the task touched. */
export function proofFilesOf(tests: PacketTest[], touched: string[]): ProofFiles {
  const filesOf = (test: PacketTest): string[] => {
    if (test.disposition === "covered-by-existing")
      return test.coveredBy ? [readTestReference(test.coveredBy).path] : [];
    if (!isWritten(test)) return [];
    return test.file ? [test.file] : touched.filter(isTestFile);
  };
  return {
    fresh: unique(tests.filter(({ disposition }) => disposition === "new-surface").flatMap(filesOf)),
    all: unique(tests.flatMap(filesOf)),
  };
}

/**
 * The touched files that the new tests are run with, to see them fail. A missing fixture would fail them for the wrong
 * reason, so the test tree comes too, unless the work is all there.
 */
export function filesForRed(fresh: string[], touched: string[]): string[] {
  const hasWorkElsewhere = touched.some((path) => !fresh.includes(path) && !isInTestTree(path) && !isDocument(path));
  return touched.filter((path) => fresh.includes(path) || (hasWorkElsewhere && isInTestTree(path)));
}
