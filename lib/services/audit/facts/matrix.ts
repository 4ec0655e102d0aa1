import type { FileEntry } from "@/lib/adapters/files/source";
import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { isAlone, type WorkCommit } from "@/lib/engines/audit/baseline/derive";
import { pathsLike, promisedIn } from "@/lib/engines/audit/baseline/named-paths";
import type { TaskFacts } from "@/lib/engines/audit/facts";
import { type Candidate, candidatesIn } from "@/lib/engines/audit/matrix/candidate";
import { poolOf, type Tie } from "@/lib/engines/audit/matrix/rank";
import { testsFailure } from "@/lib/engines/audit/matrix/rate";
import { criteriaOf, rowsOf } from "@/lib/engines/audit/matrix/rows";
import { shortlist } from "@/lib/engines/audit/matrix/shortlist";
import { unique } from "@/lib/engines/collections";
import { idsIn, pathsIn } from "@/lib/formats/compozy/mentions";
import type { Task } from "@/lib/formats/compozy/task";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { dissectFiles } from "../../test-code/read";
import type { Scope } from "./scope";
import { readTestTexts } from "./test-texts";

export type Matrix = Pick<TaskFacts, "rows" | "testsFailure" | "hasUnreadTests" | "lacks">;

/** How closely a file is tied to a task. A commit that completes several tasks tells nothing of one. */
export function tiesOf({ task, commits, folder }: Scope): (path: string) => Tie {
  const pathsOf = (some: WorkCommit[]): Set<string> => new Set(some.flatMap(({ paths }) => paths));
  const written = pathsOf(commits.filter((commit) => isAlone(commit, task, folder.tasks)));
  const changed = pathsOf(commits.filter(({ completes }) => completes.length < 2));
  const [isPromised, isNamed] = [pathsLike(promisedIn(task)), pathsLike(task.files)];
  const noted = new Set(pathsIn(task.memory?.text ?? ""));
  // Beside the tests that it promised, those that it changed are mostly its neighbours', kept in step.
  const hasPromisedTests = [...written].some((path) => testLanguageOf(path) && isPromised(path));
  return (path) => {
    if (isPromised(path) || (!hasPromisedTests && (written.has(path) || noted.has(path)))) return "own";
    return changed.has(path) || isNamed(path) ? "near" : "none";
  };
}

/** Tasks may share a file. A test there that bears only ids which other tasks cite is theirs. */
function claimedByOthers({ task, folder }: Scope): (candidate: Candidate) => boolean {
  const citedBy = (tasks: Task[]): Set<string> =>
    new Set(tasks.flatMap(({ criteria }) => criteria.flatMap(({ ids }) => ids)));
  const [own, all] = [citedBy([task]), citedBy(folder.tasks)];
  return ({ label }) => {
    const ids = idsIn(label).filter((id) => all.has(id));
    return ids.length > 0 && !ids.some((id) => own.has(id));
  };
}

/** One for each scope. Only the shortlisted files are dissected, each once. */
export async function buildMatrices(
  ref: CommitRef,
  entries: FileEntry[],
  scopes: Scope[],
): Promise<Map<Scope, Matrix>> {
  const texts = scopes.length > 0 ? await readTestTexts(ref, entries) : [];
  const lists = scopes.map((scope) => {
    const tieOf = tiesOf(scope);
    const ties = new Map(texts.map(({ path }) => [path, tieOf(path)]));
    const isOwn = (path: string): boolean => (ties.get(path) ?? "none") !== "none";
    return { scope, ties, isOwn, paths: shortlist(texts, criteriaOf(scope.task, scope.folder), ties) };
  });
  const code = await dissectFiles(entries, commitSource(ref).read, unique(lists.flatMap(({ paths }) => paths)));
  return new Map(
    lists.map(({ scope, ties, isOwn, paths }) => {
      const candidates = code.files.filter(({ path }) => paths.includes(path)).flatMap(candidatesIn);
      const rows = rowsOf(scope.task, scope.folder, poolOf(candidates, ties));
      const matched = new Set(rows.map(({ match }) => match?.test.file));
      const isAnothers = claimedByOthers(scope);
      const its = candidates.filter(
        (each) => (ties.get(each.file.path) === "own" || matched.has(each.file.path)) && !isAnothers(each),
      );
      const lacks = code.problems
        .filter(({ file }) => isOwn(file) && paths.includes(file))
        .map(({ file, message }) => `Its tests in ${file} could not be read. ${message}`);
      return [scope, { rows, testsFailure: its.some(testsFailure), hasUnreadTests: lacks.length > 0, lacks }];
    }),
  );
}
