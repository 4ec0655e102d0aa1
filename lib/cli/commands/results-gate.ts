import { judge } from "@/lib/engines/health/gate";
import type { QuarantineList } from "@/lib/formats/quarantine-list";
import type { TestReport } from "@/lib/formats/reports/report";
import { printable } from "@/lib/formats/text";
import { ServiceError } from "@/lib/services/errors";
import { FILE_LIMITS } from "@/lib/services/intake/limits";
import { findReports } from "@/lib/services/intake/local-files";
import { type Labels, readSpooled } from "@/lib/services/intake/read-spooled";
import type { ServerOptions } from "../api-client";
import { sourceLines, toDocument, verdictLines } from "../gate-output";
import { printResult } from "../output";
import { loadQuarantineList } from "../quarantine-source";
import { detectRun } from "../run-details";

type GateOptions = ServerOptions & Partial<Labels> & { cache?: string };

function repositoryOf({ repositories, default_repository: usual }: QuarantineList, wanted: string): string {
  const chosen = wanted ? repositories.find((name) => name.toLowerCase() === wanted.toLowerCase()) : usual;
  if (chosen) return chosen;
  const problem = wanted ? `This workspace has no repository "${wanted}".` : "Name the repository with --repository.";
  throw new ServiceError("invalid", `${problem} It has ${repositories.join(", ") || "none"}.`);
}

/** A report that is missing or unreadable may be the one with the failure, so none is passed over. */
async function readReports(places: string[], labels: Labels): Promise<TestReport[]> {
  const { paths, unmatched } = await findReports(places);
  if (unmatched.length > 0) throw new ServiceError("invalid", `No report matches ${unmatched.join(", ")}.`);
  const files = paths.map((path) => ({ fileName: path, content: path }));
  return (await readSpooled({ files, labels, limits: FILE_LIMITS })).flatMap((reading) => {
    if ("report" in reading) return reading.report.kind === "tests" ? reading.report : [];
    if (reading.status === "skipped") return [];
    throw new ServiceError("invalid", `${reading.fileName}: ${reading.reason}`);
  });
}

export async function gate(places: string[], { server, token, cache, json, ...flags }: GateOptions): Promise<void> {
  const [sourced, { details }] = await Promise.all([loadQuarantineList({ server, token, cache }), detectRun(flags)]);
  const [wanted = "", root = "", variant = ""] = [details.repository, details.root, details.variant].map((text) =>
    text?.trim(),
  );
  const repository = sourced.list ? repositoryOf(sourced.list, wanted) : wanted;
  const reports = await readReports(places, { repository, root, variant });
  const verdict = judge(reports, sourced.list?.tests.filter((test) => test.repository === repository) ?? []);
  printResult({ json }, toDocument(verdict, sourced), () =>
    [...sourceLines(sourced), ...verdictLines(verdict)].map(printable),
  );
  if (!verdict.passes) process.exitCode = 1;
}
