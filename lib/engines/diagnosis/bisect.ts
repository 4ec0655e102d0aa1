import { failureRate, PHASE_NAMES, type Phase, type Tallies, type Tally } from "./phases";

/** `absent`: the test is not there yet. `untestable`: set-up failed, or attempts gave no result. */
export type CommitVerdict = "fails" | "clean" | "absent" | "untestable";

export interface BisectPlan {
  /** The one in which it failed most. */
  phase: Phase;
  /** Clean attempts after which a commit counts as clean. */
  repeats: number;
  /** The chance that a commit with the flaw passes them all. */
  missChance: number;
}

export type BisectStep =
  | { next: string }
  | {
      /** Newest first. More than one if untestable commits lie between the last clean one and the first that fails. */
      suspects: string[];
      /** What the commit before them showed. Null if the search reached no such commit. */
      before: "clean" | "absent" | null;
      /** The chance that no commit was called clean by luck. */
      confidence: number;
    };

const WANTED_CONFIDENCE = 0.95;
const MOST_REPEATS = 60;
const MOST_UNTESTABLE = 8;

/**
 * Null if the test never failed. A few attempts give only a rough failure rate, so the chance of a miss is averaged
 * over every rate that could have given them (a beta posterior from a flat prior).
 */
export function planBisection(tallies: Tallies, commits: number): BisectPlan | null {
  const [phase] = PHASE_NAMES.toSorted((a, b) => failureRate(tallies[b]) - failureRate(tallies[a])) as [Phase];
  const { passed, failed }: Tally = tallies[phase];
  if (failed === 0) return null;
  const allowed = (1 - WANTED_CONFIDENCE) / Math.max(1, Math.ceil(Math.log2(commits + 1)));
  let [repeats, missChance] = [0, 1];
  for (; missChance > allowed && repeats < MOST_REPEATS; repeats++)
    missChance *= (passed + 1 + repeats) / (passed + failed + 2 + repeats);
  return { phase, repeats, missChance };
}

/** `commits` are newest first, and the first is known to fail. */
export function nextStep(commits: string[], verdicts: Record<string, CommitVerdict>, plan: BisectPlan): BisectStep {
  const failing = Math.max(
    0,
    commits.findLastIndex((commit) => verdicts[commit] === "fails"),
  );
  const older = commits.slice(failing);
  const good = older.findIndex((commit) => verdicts[commit] === "clean" || verdicts[commit] === "absent");
  const suspects = good === -1 ? older : older.slice(0, good);
  const untried = suspects.slice(1).filter((commit) => !verdicts[commit]);
  const count = (verdict: CommitVerdict): number => Object.values(verdicts).filter((one) => one === verdict).length;
  const next = untried[Math.floor(untried.length / 2)];
  if (next && count("untestable") < MOST_UNTESTABLE) return { next };
  const before = good === -1 ? null : (verdicts[older[good] as string] as "clean" | "absent");
  return { suspects, before, confidence: (1 - plan.missChance) ** count("clean") };
}
