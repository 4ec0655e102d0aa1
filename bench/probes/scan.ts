import { optimiseOnlyHotCode } from "@/lib/cli/hot-code";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { scanCommits } from "@/lib/services/scan/scan-commits";
import type { SuiteRepositories } from "../workloads/suite-repositories";

export interface ScanTimes {
  firstMs: number;
  /** One for each later commit. */
  laterMs: number[];
  /** Resident just after the first scan. The system's peak figure would be inherited from the parent process. */
  residentMb: number;
  candidates: number;
}

const { specs, orchestration, states, now }: SuiteRepositories = JSON.parse(process.argv[2] ?? "");
const knownDigests = new Map<string, string>();
const times: number[] = [];
let candidates = 0;
let residentMb = 0;

// As the server does.
optimiseOnlyHotCode();
for (const state of states) {
  const commits = {
    workspaceId: "bench",
    specs: { gitDir: specs, commit: state.specs },
    orchestration: { gitDir: orchestration, commit: state.orchestration },
    logs: { state: "read" as const },
  };
  const request = {
    commits,
    settings: DEFAULT_SETTINGS,
    now: new Date(now),
    rejected: new Set<string>(),
    knownDigests,
  };
  const started = performance.now();
  const result = await scanCommits(request, () => {});
  times.push(performance.now() - started);

  if (result.problems.length > 0) throw new Error(`The workload is not valid: ${JSON.stringify(result.problems[0])}`);
  if (result.changedFeatures.length === 0) throw new Error("The scan did not notice the commit.");
  for (const { id, digest } of result.changedFeatures) knownDigests.set(id, digest);
  residentMb ||= process.memoryUsage.rss() / 2 ** 20;
  candidates ||= result.candidates.length;
}

const [firstMs = 0, ...laterMs] = times;
console.log(JSON.stringify({ firstMs, laterMs, residentMb, candidates } satisfies ScanTimes));
