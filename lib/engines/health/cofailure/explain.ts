import { groupBy } from "../../collections";
import { CODES, isFailure, type RunRecord } from "../history";
import { isOutage } from "../outages";
import { namesACause } from "../signature";
import { statisticsOf } from "../statistics";
import type { Cluster, ResultCoFailures } from "./find";

export type Explanation = "outage" | "shared_cause" | "redundant" | "also_apart";

/** How often a test failed with one signature, in the window's runs that were no outage. */
export interface SignatureCount {
  test: number;
  signature: string;
  count: number;
}

/** What was seen of a cluster. Runs are given by number, newest first. */
export interface Signs {
  /** The window's runs in which at least two members failed. */
  together: number[];
  /** Those of them in which most of the run failed. */
  outages: number[];
  /** Runs in which one member failed and another passed, looking back beyond the window too. */
  apart: number[];
  /** How many members are flaky suspects. */
  suspects: number;
  /** The one with which each member mostly failed, if there is one and it names a cause. */
  signature: string | null;
  /** No member passed between the first joint failure and the last, so it may all be one bug. */
  isOneStretch: boolean;
}

export interface Explained extends Signs {
  explanation: Explanation;
}

const MOST_MESSAGES_CHECKED = 50;

/** The members whose messages are read. If these share one signature, the rest of a huge cluster is taken to. */
export const sampleOf = ({ tests }: Cluster): number[] => tests.slice(0, MOST_MESSAGES_CHECKED);

function usualSignature(counts: SignatureCount[]): string | null {
  const sum = (some: SignatureCount[]): number => some.reduce((total, { count }) => total + count, 0);
  const groups = [...groupBy(counts, ({ signature }) => signature)];
  return groups.find(([, group]) => 2 * sum(group) > sum(counts))?.[0] || null;
}

function failsTwo({ outcomes }: RunRecord, tests: number[]): boolean {
  let failed = 0;
  return tests.some((test) => isFailure(outcomes[test]) && ++failed === 2);
}

function signsOf(found: ResultCoFailures, cluster: Cluster, signatures: Map<number, SignatureCount[]>): Signs {
  const { history, window, failingRuns } = found;
  const { tests } = cluster;
  const { flakes } = statisticsOf(history);
  const hasPass = ({ outcomes }: RunRecord): boolean => tests.some((test) => outcomes[test] === CODES.passed);
  const hasFailure = ({ outcomes }: RunRecord): boolean => tests.some((test) => isFailure(outcomes[test]));
  const numbers = (runs: RunRecord[]): number[] => runs.map(({ number }) => number).reverse();
  const together = window.filter((run) => failsTwo(run, tests));
  const [first, last] = [together[0], together.at(-1)].map((run) => history.runs.indexOf(run as RunRecord));
  const [signature = null, ...others] = sampleOf(cluster).map((test) => usualSignature(signatures.get(test) ?? []));
  return {
    together: numbers(together),
    outages: numbers(together.filter(isOutage)),
    apart: numbers(failingRuns.filter((run) => hasFailure(run) && hasPass(run))),
    suspects: tests.filter((test) => flakes.has(test)).length,
    signature: signature && namesACause(signature) && others.every((other) => other === signature) ? signature : null,
    isOneStretch: !history.runs.slice(first, last).some(hasPass),
  };
}

/** Redundancy comes last, since it alone leads to a removal. */
function explanationOf({ rule }: ResultCoFailures, { tests }: Cluster, signs: Signs): Explanation {
  const { together, outages, apart, suspects, signature } = signs;
  const ordinary = together.length - outages.length;
  if (outages.length > ordinary || ordinary < rule.cofailure_min_joint) return "outage";
  if (signature || 2 * suspects >= tests.length) return "shared_cause";
  if (apart.length > 0) return "also_apart";
  return suspects > 0 ? "shared_cause" : "redundant";
}

/** `signatures` are by test. */
export function explain(
  found: ResultCoFailures,
  cluster: Cluster,
  signatures: Map<number, SignatureCount[]>,
): Explained {
  const signs = signsOf(found, cluster, signatures);
  return { ...signs, explanation: explanationOf(found, cluster, signs) };
}
