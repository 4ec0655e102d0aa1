import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { judge } from "@/lib/engines/audit/judge";
import { NO_ANSWERS } from "@/lib/engines/audit/judgement";
import { auditFiles } from "@/lib/engines/audit/output";
import type { RunFacts } from "@/lib/engines/audit/runs";
import { baselineOf } from "@/lib/engines/checks/baseline";
import { discoverChecks } from "@/lib/engines/checks/discover";
import { shortCommit } from "@/lib/formats/ids";
import { messageOf } from "@/lib/formats/problem";
import { printable } from "@/lib/formats/text";
import { gatherLocally } from "@/lib/services/audit/facts/local";
import { readRepositoryFiles } from "@/lib/services/checks/read-files";
import { ServiceError } from "@/lib/services/errors";
import { type AuditResult, auditDocument, auditLines } from "../audit-output";
import { type ExemptionOptions, loadExemptions } from "../exemptions";
import { printResult } from "../output";
import { skipOptimisingGrammars } from "../short-run";

interface AuditOptions extends ExemptionOptions {
  slug?: string;
  rev: string;
  base?: string;
  run: boolean;
  out?: string;
  setUp?: string;
  timeLimit: number;
  env?: string[];
}

/** Made before anything runs, so that no run is wasted on a folder that cannot be written. */
async function outFolder({ out, run }: AuditOptions): Promise<string | null> {
  if (out === undefined) return run ? mkdtemp(join(tmpdir(), "winnow-audit-")) : null;
  await mkdir(join(out, "audit"), { recursive: true }).catch((error) => {
    throw new ServiceError("invalid", `Nothing can be written under ${out}: ${messageOf(error)}`);
  });
  return resolve(out);
}

function onProgress(doing: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${printable(doing)}\n`);
}

/** With `--no-run`, the lack of a run is what was asked for, and no failure. */
function hasFailed({ facts, runs, judgement: { verdict } }: AuditResult): boolean {
  if (runs || verdict !== "BLOCKED") return verdict !== "PASS";
  return facts.problems.length > 0 || facts.tasks.some(({ task, lacks }) => task.problems.length + lacks.length > 0);
}

export async function audit(options: AuditOptions): Promise<void> {
  skipOptimisingGrammars();
  const { repo, rev: head, slug, base = null } = options;
  const { waivers, ...decided } = await loadExemptions(options, { base, head });
  const slugs = slug === undefined ? "all" : [slug];
  const { ref, facts } = await gatherLocally(repo, { head, base, slugs, baselines: {}, ...decided });
  const out = await outFolder(options);
  let runs: RunFacts | null = null;
  if (options.run && out) {
    const { runChecksLocally } = await import("@/lib/services/checks/local");
    const { setUp, timeLimit, env: variables = [] } = options;
    runs = await runChecksLocally(ref, baselineOf(facts), {
      out,
      setUp,
      variables,
      timeLimitMs: timeLimit * 1000,
      onProgress,
    });
  }
  const judgement = judge({ facts, runs, answers: { ...NO_ANSWERS, waivers } });
  if (out) {
    const title = `Audit of ${slug ?? shortCommit(facts.head)}`;
    for (const { path, text } of auditFiles({ title, facts, runs, judgement })) {
      await mkdir(dirname(join(out, path)), { recursive: true });
      await writeFile(join(out, path), text);
    }
  }
  const discovery = runs?.discovery ?? discoverChecks(await readRepositoryFiles(ref));
  const result = { facts, runs, discovery, judgement, out };
  printResult(options, auditDocument(result), () => auditLines(result));
  process.exitCode = Number(hasFailed(result));
}
