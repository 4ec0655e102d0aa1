import { rm } from "node:fs/promises";
import { loadavg } from "node:os";
import { openDatabase } from "@/lib/adapters/database/open";
import { plural } from "@/lib/formats/text";
import { openInstallation } from "@/testing/installation";
import { startPostgres } from "@/testing/postgres";
import type { Benchmark } from "../benchmark";
import { checkStored } from "../load/check";
import { EVERY_MS } from "../load/machines";
import { play } from "../load/play";
import { SIZES, setScene } from "../load/scene";
import type { Tally } from "../load/tally";
import { writeJunitFiles } from "../workloads/junit-files";

const MOST_FAULTS_SHOWN = 20;

function countsOf({ decisions, uploads, outage }: Tally, scans: number): string {
  const count = (outcome: string): number => decisions.filter((sent) => sent.outcome === outcome).length;
  return [
    `Decisions: ${count("acknowledged")} acknowledged, ${count("conflict")} in conflict, ${count("unanswered")} unanswered.`,
    `Uploads: ${uploads.length} acknowledged. Scans: ${scans}.`,
    `Outage: ${Math.round(outage.until - outage.from)} ms, in which ${plural(outage.requests, "request")} failed.`,
  ].join("\n");
}

export const loadBenchmark: Benchmark = {
  name: "load",
  isOptional: true,
  method: [
    `${SIZES.reviewers} reviewers share ${SIZES.passes} passes of a suite of the usual size. Each reads a page or decides an item`,
    "every 5 to 25 s, while their tab polls and refreshes as the dashboard does.",
    `${SIZES.uploaded} results arrive every ${EVERY_MS.upload / 1000} s, and a push is scanned every ${EVERY_MS.push / 1000} s.`,
    "The server is killed with SIGKILL half way, restarted, and killed at the end. Then its database is compared with its replies.",
  ].join("\n"),

  async *run({ scratch, database, seconds }) {
    const postgres = database === "postgres" ? await startPostgres() : null;
    const databaseUrl = postgres?.createDatabase();
    const winnow = await openInstallation({ start: new Date().toISOString(), databaseUrl });
    try {
      const { dataDir } = winnow.runtime;
      const scene = await setScene(winnow).finally(winnow.runtime.close);
      const reports = await writeJunitFiles(scratch, SIZES.uploaded, 100);
      yield `Running for ${seconds} s on the ${database} database.\n`;
      const tally = await play({ dataDir, databaseUrl }, scene, reports, seconds);
      yield `${tally.latencies()}\n\nLoad average over five minutes: ${loadavg()[1]?.toFixed(2)}.`;

      const { db, close } = await openDatabase({ dataDir, url: databaseUrl, onError: console.error });
      const [faults, scans] = await Promise.all([checkStored(db, tally), db.scan.count()]).finally(close);
      yield countsOf(tally, scans);
      faults.push(...tally.errors);
      if (!tally.decisions.some(({ outcome }) => outcome === "acknowledged"))
        faults.unshift("No decision was acknowledged, so none could be checked.");
      if (faults.length > 0) process.exitCode = 1;
      yield faults.length === 0
        ? "No error. Every acknowledged decision and upload is stored, once and whole."
        : [`FAILED, with ${plural(faults.length, "fault")}:`, ...faults.slice(0, MOST_FAULTS_SHOWN)].join("\n");
    } finally {
      postgres?.remove();
      await rm(winnow.folder, { recursive: true, force: true });
    }
  },
};
