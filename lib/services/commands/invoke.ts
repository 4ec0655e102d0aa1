import { createReadStream } from "node:fs";
import { lstat, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { Readable } from "node:stream";
import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Command, Workbench } from "@/lib/adapters/commands/workbench";
import type { Detection } from "@/lib/engines/diagnosis/detect";
import type { Invocation, Runner } from "@/lib/engines/diagnosis/runners/runner";
import { foldersAbove } from "@/lib/formats/file-paths";
import { readReport } from "@/lib/formats/reports/read";
import type { TestReport } from "@/lib/formats/reports/report";
import type { RecordedResult } from "./run";

/** A workbench whose results may carry more, such as where they were stored. */
export interface Bench<Result extends CommandResult> extends Workbench {
  run(command: Command): Promise<Result>;
}

/** Looked for after set-up, which installs it. */
export async function commandOf(session: Workbench, { runner, folder, command }: Detection): Promise<string[]> {
  if (command) return command;
  for (const above of foldersAbove(posix.join(folder, "x"))) {
    for (const path of runner.installed ?? []) {
      const place = posix.join(above, path);
      if (!(await lstat(join(session.repository, place)).catch(() => null))) continue;
      return [`./${posix.relative(`/${folder}`, `/${place}`)}`, ...runner.command.slice(1)];
    }
  }
  return runner.command;
}

/** The repository's code has had its hands on the folder, so only plain files in the workbench are read. */
async function reportFiles(session: Workbench, folder: string): Promise<string[]> {
  const place = await session.locate(folder);
  const entries = place ? await readdir(place, { withFileTypes: true }).catch(() => []) : [];
  const files: string[] = [];
  for (const entry of entries) {
    const path = join(place as string, entry.name);
    if (entry.isDirectory()) files.push(...(await reportFiles(session, path)));
    else if (entry.isFile() && /^(?:report\.(?:xml|json)|TEST-.*\.xml)$/.test(entry.name)) files.push(path);
  }
  return files;
}

export interface Invoked<Result = RecordedResult> {
  result: Result;
  /** Null if the runner wrote none. It throws for one that cannot be read. */
  readReports(): Promise<TestReport[] | null>;
}

/** Runs a test runner with a fresh folder for its report. `commandFor` gives the whole command. */
export async function invokeRunner<Result extends CommandResult>(
  session: Bench<Result>,
  { runner, folder }: { runner: Pick<Runner, "reportsIn" | "reportsOnOutput">; folder: string },
  commandFor: (out: string) => Invocation | Promise<Invocation>,
): Promise<Invoked<Result>> {
  const exchange = await session.locate(session.exchange);
  if (!exchange) throw new Error("A command replaced the folder for reports with a link.");
  const out = await mkdtemp(join(exchange, "attempt-"));
  const place = runner.reportsIn ? posix.join(folder, runner.reportsIn) : out;
  for (const stale of await reportFiles(session, place)) await rm(stale);
  const { args: words, env, files = {} } = await commandFor(out);
  for (const [name, text] of Object.entries(files)) await writeFile(join(out, name), text, { flag: "wx" });
  const result = await session.run({ words, folder, env, keepsOutput: runner.reportsOnOutput });

  async function readReports(): Promise<TestReport[] | null> {
    const reports = result.output ? [await readReport(Readable.from([Buffer.from(result.output)]))] : [];
    for (const file of await reportFiles(session, place)) reports.push(await readReport(createReadStream(file)));
    return reports.length > 0 ? reports.filter((report) => report.kind === "tests") : null;
  }
  return { result, readReports };
}
