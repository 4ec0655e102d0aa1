import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { changedPaths } from "@/lib/adapters/git/history";
import { uniqueBy } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { latestExecutions, resultsOf } from "@/lib/engines/health/executions";
import { type Execution, executionsIn } from "@/lib/formats/executions";
import { EVENTS_FOLDER, featureOfPath } from "@/lib/formats/paths";
import type { TestResult } from "@/lib/formats/reports/report";
import { decodeText } from "@/lib/formats/text";
import { planVersionsOf } from "./plan-versions";

interface ExecutionsRequest {
  specs: CommitRef | null;
  orchestration: CommitRef;
  /** Logs that have not changed since this commit are not read. */
  syncedCommit: string | null;
  since: number;
  /** The digests of those that have been counted. */
  known: Set<string>;
}

export interface NewExecution extends Pick<Execution, "feature" | "time" | "commit"> {
  digest: string;
  /** The same for executions of one commit or stack. */
  build: string;
  results: TestResult[];
}

interface NewExecutions {
  /** Oldest first. */
  executions: NewExecution[];
  /** Later than was asked for, if there was no room for them all. */
  since: number;
}

const EXECUTIONS_PER_TRIM = 2000;

async function readLatest(request: ExecutionsRequest): Promise<{ latest: Execution[]; since: number }> {
  const { orchestration, syncedCommit } = request;
  const source = commitSource(orchestration);
  const featureOf = (path: string): string | null => featureOfPath(path, EVENTS_FOLDER, ".jsonl");
  // After a forced push the two may not be comparable.
  const paths =
    syncedCommit && (await changedPaths(orchestration.gitDir, syncedCommit, orchestration.commit).catch(() => null));
  const changed = paths ? new Set(paths) : null;
  const logs = (await source.list([EVENTS_FOLDER])).filter(
    ({ path }) => featureOf(path) && (changed?.has(path) ?? true),
  );

  let { since } = request;
  let latest: Execution[] = [];
  let untrimmed: Execution[] = [];
  const trim = (): void => {
    const all = latest.concat(untrimmed);
    [latest, untrimmed] = [latestExecutions(all), []];
    if (latest.length < all.length) since = latest.at(-1)?.time ?? since;
  };
  await source.read(logs, ({ path }, content) => {
    if ("obstacle" in content) return;
    untrimmed = untrimmed.concat(executionsIn(decodeText(content).text, featureOf(path) ?? "", since));
    if (untrimmed.length >= EXECUTIONS_PER_TRIM) trim();
  });
  trim();
  return { latest, since };
}

/** Runs on the engine thread. */
export async function readExecutions(request: ExecutionsRequest): Promise<NewExecutions> {
  const { latest, since } = await readLatest(request);
  const fresh = uniqueBy(
    latest.map((execution) => ({ ...execution, digest: fingerprint(execution) })),
    ({ digest }) => digest,
  )
    .filter(({ digest }) => !request.known.has(digest))
    .sort((a, b) => a.time - b.time);
  const plans = request.specs && fresh.length > 0 ? await planVersionsOf(request.specs, fresh) : [];
  const executions = fresh.map((execution, index) => {
    const { feature, time, commit, digest } = execution;
    const build = fingerprint(execution.build ?? digest);
    return { feature, time, commit, digest, build, results: resultsOf(execution, plans[index] ?? null) };
  });
  return { executions, since };
}
