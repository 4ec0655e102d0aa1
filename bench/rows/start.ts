import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { offerDemo } from "@/lib/services/demo/lifecycle";
import { DEMO_SLUG } from "@/lib/services/workspaces/connect";
import { type Installation, openInstallation } from "@/testing/installation";
import { type Benchmark, median, type Result } from "../benchmark";
import { SESSION_COOKIE, sessionToken, startServing } from "../serving";
import { storeCiHistory } from "../workloads/ci-history";
import { connectSuite } from "../workloads/reviewed-suite";

const TARGETS = { ms: 3000, MB: 500 };
const USUAL = { plans: 500, tests: 5000, runs: 200 };
const IDLE_SECONDS = 45;
const BROWSED =
  "/candidates /refused /proposals /deliveries /features /tests /tests/results /runs /runs/1 /flaky /co-failures /ledger /audits /verifications /activity /settings".split(
    " ",
  );

/** Returns the slug of the workspace that it adds. */
type Fill = (winnow: Installation) => Promise<string>;

const fillDemo: Fill = ({ runtime }) => offerDemo(runtime).then(() => DEMO_SLUG);

async function fillSuite(winnow: Installation, scale: number): Promise<string> {
  const { ctx } = await connectSuite(winnow, USUAL.plans * scale);
  await storeCiHistory(ctx, USUAL.tests * scale, USUAL.runs);
  return ctx.workspace.slug;
}

async function* timeStarts(name: string, fill: Fill, runs: number): AsyncIterable<Result> {
  const winnow = await openInstallation({ start: new Date().toISOString() });
  const { db, secret, dataDir } = winnow.runtime;
  const slug = await fill(winnow);
  const cookie = `${SESSION_COOKIE}=${await sessionToken(await db.user.findFirstOrThrow(), secret)}`;
  await winnow.runtime.close();

  async function visit(url: string, path: string): Promise<void> {
    const response = await fetch(`${url}/w/${slug}${path}`, { headers: { cookie } });
    await response.text();
    if (!response.ok || response.url.includes("/sign-in")) throw new Error(`${path} answered ${response.status}.`);
  }
  const row = (label: string, unit: "ms" | "MB", measured: number): Result => ({
    label: `${label} (${name})`,
    unit,
    measured,
    baseline: TARGETS[unit],
    target: 1,
  });

  // The first start takes the jobs that filling has left, and is not timed.
  let serving = await startServing({ dataDir });
  try {
    await sleep(10_000);
    const times: number[] = [];
    for (let run = 0; run < runs; run++) {
      await serving.stop();
      const started = performance.now();
      serving = await startServing({ dataDir });
      await visit(serving.url, "");
      times.push(performance.now() - started);
    }
    yield row("First page", "ms", median(times));
    for (const path of BROWSED) await visit(serving.url, path);
    await sleep(IDLE_SECONDS * 1000);
    yield row("Idle after browsing", "MB", await serving.residentMb());
  } finally {
    await serving.stop();
    await rm(winnow.folder, { recursive: true, force: true });
  }
}

export const startBenchmark: Benchmark = {
  name: "start",
  method: [
    "Measured: from starting winnow serve on an embedded database that it has used before, until the whole HTML of a",
    "workspace's overview has arrived; and the resident memory of the server and its child processes, by ps,",
    `${IDLE_SECONDS} s after ${BROWSED.length} more pages were read. Baselines: the ${TARGETS.ms} ms and ${TARGETS.MB} MB that it may take.`,
  ].join("\n"),

  async *run({ runs, scales }) {
    yield* timeStarts("the demo", fillDemo, runs);
    for (const scale of scales) {
      const name = `${(USUAL.tests * scale).toLocaleString("en")} tests`;
      yield* timeStarts(name, (winnow) => fillSuite(winnow, scale), runs);
    }
  },
};
