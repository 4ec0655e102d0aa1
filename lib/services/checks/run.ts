import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Check, CheckRun, Discovery, RanTest, RunFacts } from "@/lib/engines/audit/runs";
import { coverageChecks } from "@/lib/engines/checks/coverage";
import { discoverChecks } from "@/lib/engines/checks/discover";
import { suitesOf } from "@/lib/engines/checks/reporting";
import { isTesting } from "@/lib/engines/checks/tools";
import { placeKey } from "@/lib/formats/test-code/place";
import { shorten } from "@/lib/formats/text";
import type { Bench } from "../commands/invoke";
import { findExercised } from "./exercised";
import { mutationScoreLeft } from "./left-behind";
import { type Measurement, measureCoverage, measureWith } from "./measure";
import { placesIn } from "./place-results";
import { rerunAlone } from "./rerun";
import { runTests, type TestRun } from "./run-tests";
import { type Hooks, openSession, runPlain, type Session } from "./session";

export interface CheckOptions<Result extends CommandResult> extends Hooks<Result> {
  /** An admin's script, which takes the place of the install that would be discovered. */
  setUp?: string;
  /** Lends a workbench of the baseline. It is called only if the head yields coverage. */
  withBase?<T>(work: (bench: Bench<Result>) => Promise<T>): Promise<T>;
}

const MOST_RERUN = 10;
const LONGEST_MESSAGE = 2000;

export function discover({ files }: Pick<Session, "files">, setUp = ""): Discovery {
  const discovery = discoverChecks(files);
  if (!setUp) return discovery;
  const own: Check = { stage: "install", words: ["sh", "-ec", setUp], folder: "", reason: "It is the set-up command." };
  return { ...discovery, checks: [own, ...discovery.checks.filter(({ stage }) => stage !== "install")] };
}

/** An umbrella that shows no tests need not run any, where another check does. */
const runsTests = ({ files }: Session, check: Check, { checks }: Discovery): boolean =>
  check.stage === "umbrella"
    ? suitesOf(files, check).length > 0 || checks.every(({ stage }) => stage !== "unit")
    : isTesting(check.stage);

/** A failure stays one, and so does its check, but one that passes alone is a suspect. */
async function classify(session: Session, testRuns: TestRun[], probes: CheckRun[]): Promise<RanTest[] | null> {
  if (testRuns.every(({ results }) => results === null)) return null;
  const placeOf = await placesIn(session.ref);
  const tidy = (text: string): string => session.hide(text).replaceAll(`${session.repository}/`, "");
  const tests: RanTest[] = [];
  let rerun = 0;
  for (const { run, results, suites } of testRuns) {
    for (const result of results ?? []) {
      const { suite, title, variant, message } = result;
      const file = tidy(result.file);
      const place = placeOf({ ...result, file });
      const isDue = result.outcome === "failed" && place && rerun++ < MOST_RERUN;
      const attempts = isDue ? await rerunAlone(session, { result, place, suites, stage: run.stage }) : [];
      probes.push(...attempts);
      tests.push({
        ...{ file, suite, title, variant },
        outcome: attempts.at(-1)?.verdict === "PASS" ? "flaky" : result.outcome,
        message: message && shorten(tidy(message), LONGEST_MESSAGE),
        place: place && placeKey(place),
      });
    }
  }
  return tests;
}

/** By the same means as at the head, since two tools' figures cannot be compared. */
async function measureBase(base: Session, head: Measurement, setUp?: string): Promise<Measurement> {
  const { checks } = discover(base, setUp);
  const preparing = checks.filter(({ stage }) => stage === "install" || stage === "build");
  const testing = checks.filter(({ stage }) => isTesting(stage) && stage !== "e2e");
  const measuring = head.probes.length > 0 ? coverageChecks(base.files, checks) : testing;
  const { percent, probes } = await measureWith(base, measuring.length > 0 ? [...preparing, ...measuring] : []);
  return { percent, probes: probes.map((run) => ({ ...run, reason: "It measures the coverage of the baseline." })) };
}

/** Discovers the checks of the workbench's commit, and runs them all, in order. One that fails stops no other. */
export async function runChecks<Result extends CommandResult>(
  bench: Bench<Result>,
  options: CheckOptions<Result>,
): Promise<RunFacts> {
  const session = await openSession(bench, options);
  const discovery = discover(session, options.setUp);
  const checks: CheckRun[] = [];
  const testRuns: TestRun[] = [];
  for (const check of discovery.checks) {
    const isInstalled = checks.every(({ stage, verdict }) => stage !== "install" || verdict === "PASS");
    const tested = runsTests(session, check, discovery) ? await runTests(session, check) : null;
    const { run } = tested ?? (await runPlain(session, check));
    const isExcused = !isInstalled && run.verdict === "FAIL";
    checks.push(isExcused ? { ...run, verdict: "BLOCKED", cause: "Its dependencies were not installed." } : run);
    if (tested && !isExcused) testRuns.push(tested);
  }

  const hasTested = testRuns.some(({ run, results }) => run.verdict === "PASS" || results?.length);
  const logs = testRuns.map(({ log }) => log);
  // Before any test runs alone, which would write its own small coverage over the suite's.
  const head = hasTested ? await measureCoverage(session, discovery.checks, logs) : { percent: null, probes: [] };
  const probes = [...testRuns.flatMap((run) => run.probes), ...head.probes];
  const tests = await classify(session, testRuns, probes);
  const onBase = async (other: Bench<Result>): Promise<Measurement> =>
    measureBase(await openSession(other, options, "baseline, "), head, options.setUp);
  const base = head.percent === null ? null : await options.withBase?.(onBase);
  return {
    ...{ commit: bench.ref.commit, discovery, checks, tests },
    exercised: await findExercised(bench.ref, tests),
    probes: [...probes, ...(base?.probes ?? [])],
    coverage: { head: head.percent, base: base?.percent ?? null },
    mutationScore: await mutationScoreLeft(session),
  };
}
