import { LRUCache } from "lru-cache";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listChanges } from "@/lib/adapters/git/file-changes";
import { type Sorted, sortOut } from "@/lib/engines/identity/joins";
import { createLocator, type StoredTest } from "@/lib/engines/identity/locate";
import { Past } from "@/lib/engines/identity/past";
import type { Problem } from "@/lib/formats/problem";
import { readCode, readMoves, type Steps } from "./read-code";

export interface LocateRequest {
  ref: CommitRef;
  tests: StoredTest[];
  /** Where the last look ended. */
  last: { commit: string; names: number } | null;
}

export interface Locations extends Sorted {
  testsWithoutResult: number;
  problems: Problem[];
}

/** History is read back to each of these depths in turn, for as long as a name is left to explain. */
const DEPTHS = [10, 50, 200, 500, 1000];
const TURN_MS = 100;

async function* locate({ ref, tests, last }: LocateRequest): Steps<Locations> {
  const code = yield* readCode(ref);
  const locator = createLocator(code, tests, last?.names ?? 0);
  const past = new Past();
  let isCaughtUp = last === null || last.commit === ref.commit;
  let depth = 0;
  for (const next of DEPTHS) {
    yield;
    if (isCaughtUp && !locator.hasQuestions(past)) break;
    const commits = await listChanges(ref, depth, next - depth);
    for (const commit of commits) {
      const { files: _, ...change } = commit;
      past.add(change, yield* readMoves(ref.gitDir, commit));
      isCaughtUp ||= change.commit === last?.commit;
    }
    if (commits.length < next - depth) break;
    depth = next;
  }
  const { located, testsWithoutResult } = locator.locate(past);
  return {
    ...sortOut(new Map(tests.map((test) => [test.id, test])), located),
    testsWithoutResult,
    problems: code.problems,
  };
}

const underWay = new LRUCache<string, Steps<Locations>>({ max: 8 });

/**
 * One turn of a job on the engine thread, so that no scan waits for all of it. The first turn brings the request.
 * A cancelled scan takes the thread with it, and then the job is `lost`.
 */
export async function locateTests({
  job,
  request,
}: {
  job: string;
  request?: LocateRequest;
}): Promise<Locations | "unfinished" | "lost"> {
  const steps = request ? locate(request) : underWay.get(job);
  if (!steps) return "lost";
  underWay.delete(job);
  for (const end = performance.now() + TURN_MS; performance.now() < end; ) {
    const step = await steps.next();
    if (step.done) return step.value;
  }
  underWay.set(job, steps);
  return "unfinished";
}
