import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "@/lib/adapters/loopback/port";
import { startServing } from "../serving";
import { createMachines, EVERY_MS } from "./machines";
import { playReviewer } from "./reviewer";
import type { Scene } from "./scene";
import { openTab } from "./tab";
import { Tally } from "./tally";

/** So that the kill finds an upload and a scan under way. */
const HEAD_START_MS = 300;
const LAST_SCAN_SECONDS = 120;

export interface Store {
  dataDir: string;
  databaseUrl?: string;
}

/** Everyone works for that long. Half way the server is killed and started again, and at the end it is killed too. */
export async function play(store: Store, scene: Scene, reports: string[], seconds: number): Promise<Tally> {
  const options = { ...store, port: await freePort() };
  let serving = await startServing(options);
  const { url } = serving;
  const ended = AbortSignal.timeout(seconds * 1000);
  setMaxListeners(0, ended);
  const tally = new Tally(ended);
  const { upload, push } = createMachines({ server: url, token: scene.token }, scene.specs, reports, tally);

  async function kill(): Promise<void> {
    const log = await serving.stop("SIGKILL");
    if (log.trim()) tally.errors.unshift(`The server logged: ${log.trim()}`);
  }
  async function crash(): Promise<void> {
    await tally.wait(seconds * 500 + HEAD_START_MS);
    tally.outage.from = performance.now();
    await kill();
    serving = await startServing(options);
    tally.outage.until = performance.now();
  }
  async function repeat(work: () => Promise<void>, everyMs: number): Promise<void> {
    // One round falls just before the kill.
    for (let due = (seconds * 500) % everyMs, started = performance.now(); ; due += everyMs) {
      if (!(await tally.wait(Math.max(0, started + due - performance.now())))) return;
      await work();
    }
  }

  try {
    await Promise.all([
      ...scene.reviewers.map((reviewer) => playReviewer(reviewer, openTab(url, scene.slug, reviewer.cookie), tally)),
      repeat(upload, EVERY_MS.upload),
      repeat(push, EVERY_MS.push),
      crash(),
    ]);
    const { pulse } = openTab(url, scene.slug, scene.reviewers[0]?.cookie ?? "");
    for (let waited = 0; waited < LAST_SCAN_SECONDS && (await pulse()).isBusy; waited++) await sleep(1000);
  } catch (error) {
    // What the server logged says why, and must still be shown.
    tally.errors.push(`The run broke off: ${error}`);
  } finally {
    await kill();
  }
  return tally;
}
