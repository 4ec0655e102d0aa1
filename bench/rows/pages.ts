import { join } from "node:path";
import { type Benchmark, percentile, type Result } from "../benchmark";
import { type BenchServer, withServer } from "../server";
import { storeCiHistory } from "../workloads/ci-history";
import { writeJunitFiles } from "../workloads/junit-files";

const USUAL_TESTS = 5000;
const RUNS = 200;
const TARGET_MS = 200;
const REQUESTS_PER_RUN = 14;
const UPLOADED = 10_000;

const PAGES: Record<string, (turn: number) => string> = {
  Overview: () => "",
  Runs: (turn) => `/runs?page=${1 + (turn % 4)}`,
  "A run": (turn) => `/runs/${80 + turn}`,
  "Tests, paged": (turn) => `/tests/results?page=${1 + turn}`,
  "Tests, sorted": (turn) => `/tests/results?sort=${["-failures", "-duration", "runs"][turn % 3]}&page=${1 + turn}`,
  "Tests, searched": (turn) => `/tests/results?q=billing+${turn}`,
  "A test": (turn) => `/tests/results/${99 + 100 * turn}`,
  Flaky: () => "/flaky",
  "Co-failure clusters": () => "/co-failures/clusters",
  "Co-failure pairs": (turn) => `/co-failures/pairs?page=${1 + (turn % 4)}`,
  Ledger: () => "/ledger",
};

/** Asks for one run's page after another until the work is done. */
async function slowestDuring({ timePage }: BenchServer, work: Promise<unknown>): Promise<number> {
  let isWorking = true;
  const done = work.finally(() => {
    isWorking = false;
  });
  const times: number[] = [];
  while (isWorking) times.push(await timePage(`/runs/${20 + (times.length % 50)}`));
  await done;
  return Math.max(...times);
}

interface PageTimes {
  byPage: Map<string, number[]>;
  /** What happens once, and so is no percentile. */
  once: Record<string, number>;
}

async function timePages(server: BenchServer, requests: number, reports: string[]): Promise<PageTimes> {
  const first = await server.timePage("");
  const byPage = new Map<string, number[]>();
  for (const [name, pathOf] of Object.entries(PAGES)) {
    const times: number[] = [];
    for (let turn = 0; turn < requests; turn++) times.push(await server.timePage(pathOf(turn)));
    byPage.set(name, times);
  }
  const once = {
    "The first overview": first,
    "The slowest page during an upload": await slowestDuring(server, server.timeUpload(reports)),
    "The first overview after it": await server.timePage(""),
    "The slowest page while figures are prepared": await slowestDuring(
      server,
      server.timeUpload(reports.slice(0, 1)).then(server.settle),
    ),
    "The first overview after that": await server.timePage(""),
  };
  return { byPage, once };
}

export const pagesBenchmark: Benchmark = {
  name: "pages",
  method: [
    `${RUNS} runs of every test, with flaky tests, tests that break together, second attempts and outages.`,
    "Measured: the whole HTML of each page from the built server with the embedded database, over loopback, one request",
    "at a time, at the 95th percentile. The first request after a start reads the history, and the first after an upload",
    `(of ${UPLOADED.toLocaleString("en")} results) works out its figures again, unless the server has had a few seconds to`,
    `prepare them. Baseline: the ${TARGET_MS} ms that a page may take.`,
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const reports = await writeJunitFiles(join(scratch, "reports"), UPLOADED, 100);
    let usual: number | undefined;
    for (const scale of scales) {
      const tests = USUAL_TESTS * scale;
      const { byPage, once } = await withServer(
        (server) => timePages(server, runs * REQUESTS_PER_RUN, reports),
        (ctx) => storeCiHistory(ctx, tests, RUNS),
      );
      const row = (label: string, measured: number, target: number | null): Result => ({
        label: `${label} (${tests.toLocaleString("en")} tests)`,
        unit: "ms",
        measured,
        baseline: TARGET_MS,
        target,
      });
      for (const [name, times] of byPage) yield row(name, percentile(times, 95), 1);
      for (const [name, time] of Object.entries(once)) yield row(name, time, null);
      const measured = percentile([...byPage.values()].flat(), 95);
      if (usual) yield { label: "All pages at ten times / usual", unit: "ms", measured, baseline: usual, target: 2 };
      usual ??= measured;
    }
  },
};
