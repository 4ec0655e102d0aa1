import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { sendFiles } from "@/lib/cli/api-client";
import { createToken } from "@/lib/services/access/tokens";
import type { WorkspaceContext } from "@/lib/services/context";
import { openInstallation } from "@/testing/installation";
import { SESSION_COOKIE, sessionToken, startServing } from "./serving";
import { writeJunitFiles } from "./workloads/junit-files";

const SAMPLE_MS = 50;
/** For the first scan, and for compiling the database's WebAssembly. */
const SETTLING_MS = 5000;

interface Reply {
  run: { url: string };
  files: { counts: { total: number } }[];
}

export interface BenchServer {
  /** For the whole HTML of a page, by its path under the workspace, in milliseconds. */
  timePage(path: string): Promise<number>;
  /** From the first byte sent until the run's page has loaded, in milliseconds. */
  timeUpload(paths: string[]): Promise<number>;
  /** Waits for the work that an upload sets off. */
  settle(): Promise<void>;
  /** The most that the server's resident memory rises during the work. */
  addedMb(work: () => Promise<unknown>): Promise<number>;
  residentMb(): Promise<number>;
}

async function addedMb(residentMb: () => Promise<number>, work: () => Promise<unknown>): Promise<number> {
  const before = await residentMb();
  const finished = work().then(() => true);
  let most = before;
  for (let isDone = false; !isDone; most = Math.max(most, await residentMb())) {
    isDone = await Promise.race([finished, sleep(SAMPLE_MS, false)]);
  }
  return most - before;
}

/** Runs the built server on a new workspace. It has answered one small upload, so its modules are loaded. */
export async function withServer<T>(
  work: (server: BenchServer) => Promise<T>,
  fill?: (ctx: WorkspaceContext) => Promise<void>,
): Promise<T> {
  const winnow = await openInstallation({ start: new Date().toISOString() });
  const { dataDir, secret, db } = winnow.runtime;
  const ctx = await winnow.connect({ code: winnow.repository({ "README.md": "" }) });
  await fill?.(ctx);
  const { token } = await createToken(ctx, { name: "Benchmark", scopes: ["upload"] });
  const cookie = `${SESSION_COOKIE}=${await sessionToken(await db.user.findFirstOrThrow(), secret)}`;
  await winnow.runtime.close();

  const serving = await startServing({ dataDir, args: ["--poll", "3600"] });
  const server = serving.url;
  try {
    let builds = 0;
    const timeUpload: BenchServer["timeUpload"] = async (paths) => {
      const started = performance.now();
      const { run, files } = await sendFiles<Reply>({ server, token }, "/results", { build: String(++builds) }, paths);
      const page = await (await fetch(run.url, { headers: { cookie } })).text();
      const results = files.reduce((sum, { counts }) => sum + counts.total, 0);
      if (!page.includes(results.toLocaleString("en"))) throw new Error("The run's page does not show every result.");
      return performance.now() - started;
    };
    const timePage: BenchServer["timePage"] = async (path) => {
      const started = performance.now();
      const response = await fetch(`${server}/w/${ctx.workspace.slug}${path}`, {
        headers: { cookie },
        redirect: "error",
      });
      await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return performance.now() - started;
    };
    await withScratchFolder(async (folder) => timeUpload(await writeJunitFiles(folder, 10, 10)));
    const settle = (): Promise<void> => sleep(SETTLING_MS);
    await settle();
    const { residentMb } = serving;
    return await work({
      timePage,
      timeUpload,
      settle,
      residentMb,
      addedMb: (measured) => addedMb(residentMb, measured),
    });
  } finally {
    await serving.stop();
    await rm(winnow.folder, { recursive: true, force: true });
  }
}
