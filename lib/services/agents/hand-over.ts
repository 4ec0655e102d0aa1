import { randomUUID } from "node:crypto";
import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type CheckoutChanges, watchCheckout } from "@/lib/adapters/commands/changes";
import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { INSTRUCTIONS, type Packet, type Work } from "@/lib/formats/agents/packet";
import { MOST_REPORT_BYTES, parseReport, type Reports, reportSchemaOf } from "@/lib/formats/agents/report";
import { decodeText, oneLine, plural, shorten } from "@/lib/formats/text";
import type { Bench } from "../commands/invoke";

/** An agent command, ready to run for one repository. */
export interface Program {
  name: string;
  words: string[];
  /** Names of the variables that only it may see. */
  variables: string[];
  timeLimitMs: number;
  repository: string;
}

/** `report` is what the command says that it did, and `changes` is what it did. */
export type Answer<Report> = CheckoutChanges & ({ ok: true; report: Report } | { ok: false; error: string });

function failureOf({ ending, exitCode, log }: CommandResult, { timeLimitMs }: Program): string | null {
  const limit = timeLimitMs % 60_000 ? plural(timeLimitMs / 1000, "second") : plural(timeLimitMs / 60_000, "minute");
  if (ending === "timed_out") return `did not finish within ${limit}`;
  if (ending === "not_started") return `did not run: ${log.replace(/\.$/, "")}`;
  if (ending !== "exited") return "was ended before it finished";
  const lastWords = shorten(oneLine(log.trimEnd().split("\n").at(-1) ?? ""), 200);
  return exitCode === 0 ? null : `exited with code ${exitCode}${lastWords && `: ${lastWords}`}`;
}

/** The file, if the command wrote one, and else its standard output. */
async function reportText(bench: Workbench, path: string, output: string | null): Promise<string | { fault: string }> {
  const tooLarge = { fault: "is over the limit of 1 MB" };
  const stats = await lstat(path).catch(() => null);
  if (stats) {
    if (!stats.isFile() || (await bench.locate(path)) !== path) return { fault: "is not a plain file" };
    return stats.size > MOST_REPORT_BYTES ? tooLarge : decodeText(await readFile(path)).text;
  }
  if (output === null || Buffer.byteLength(output) > MOST_REPORT_BYTES) return tooLarge;
  return output.trim() || { fault: "is missing: it wrote nothing to the packet's report.path, or to standard output" };
}

/** Gives a program its packet, in the checkout as it stands. `tidy` is applied to all that it says. */
export async function handOver<Given extends Work, Result extends CommandResult>(
  bench: Bench<Result>,
  program: Program,
  work: Given,
  tidy: (text: string) => string = (text) => text,
): Promise<Answer<Reports[Given["kind"]]> & { result: Result }> {
  const { name, words, variables, timeLimitMs, repository } = program;
  const path = join(bench.exchange, `report-${randomUUID()}.json`);
  const packet: Packet = {
    version: 1,
    instructions: INSTRUCTIONS[work.kind],
    repository,
    commit: bench.ref.commit,
    root: bench.repository,
    ...work,
    gotchas: work.gotchas ?? [],
    report: { path, schema: reportSchemaOf(work.kind) },
  };

  const changesSince = await watchCheckout(bench);
  const input = `${JSON.stringify(packet)}\n`;
  const result = await bench.run({ words, folder: "", input, variables, timeLimitMs, keepsOutput: true });
  const facts = { ...(await changesSince()), result };
  const clean = (text: string): string => tidy(bench.hide(text));
  const fail = (error: string): Answer<never> & { result: Result } => ({
    ...facts,
    ok: false,
    error: clean(`${error.replace(/\.$/, "")}.`),
  });

  const failure = failureOf(result, program);
  if (failure) return fail(`The agent command ${name} ${failure}`);
  const text = await reportText(bench, path, result.output);
  const parsed = typeof text === "string" ? parseReport<Given["kind"]>(work.kind, bench.hide(text), clean) : text;
  if ("fault" in parsed) return fail(`The report of the agent command ${name} ${parsed.fault}`);
  return { ...facts, ok: true, report: parsed.report };
}
