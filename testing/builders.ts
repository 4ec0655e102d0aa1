import { hash } from "node:crypto";
import type { FileSource } from "@/lib/adapters/files/source";
import { type Scan, scanSuite } from "@/lib/engines/curation/scan";
import type { LogAccess, Snapshot } from "@/lib/engines/curation/snapshot";
import { DEFAULT_SETTINGS, type Overrides } from "@/lib/formats/config";
import { logPath, planPath, specPath } from "@/lib/formats/paths";
import type { PlanTest } from "@/lib/formats/plan";
import { loadSnapshot, type ParseCache } from "@/lib/services/scan/load-snapshot";

/** File contents by path. One tree serves as both the specs and the orchestration repository. */
export type Files = Record<string, string | Buffer>;

export const [ONE, TWO, THREE] = ["FEAT-2026-0001", "FEAT-2026-0002", "FEAT-2026-0003"] as const;
export const NOW = new Date("2026-05-01T00:00:00Z");
export const FILED_AT = "2026-04-10T08:00:00Z";

/** Unless told otherwise, it covers AC-1 and duplicates no other test. */
export function aTest(id: string, fields: Partial<PlanTest> = {}): PlanTest {
  return {
    test_id: id,
    covers: "AC-1: it works",
    commands: [`curl http://localhost/${id}`],
    expected: "HTTP status is 200.",
    ...fields,
  };
}

export const anOrphan = (id: string, fields: Partial<PlanTest> = {}): PlanTest =>
  aTest(id, { covers: "AC-9: long gone", ...fields });

/** All twins are duplicates of each other. */
export const aTwin = (id: string, fields: Partial<PlanTest> = {}): PlanTest =>
  aTest(id, { commands: ["curl http://localhost/same"], ...fields });

export function planText(feature: string, tests: PlanTest[], body = ""): string {
  const field = ([key, value]: [string, string | string[]]): string =>
    Array.isArray(value)
      ? `${key}:${value.map((item) => `\n      - ${JSON.stringify(item)}`).join("")}`
      : `${key}: ${key === "test_id" ? value : JSON.stringify(value)}`;
  const entries = tests.map((test) => `  - ${Object.entries(test).map(field).join("\n    ")}\n`);
  return `---\nschema_version: 1\nfeature_correlation_id: ${feature}\ntests:\n${entries.join("")}---\n${body}`;
}

export const specText = (criteria = "- AC-1: Parcels are listed.\n- AC-2: Parcels can be sent."): string =>
  `# Parcels\n\n## Acceptance criteria\n\n${criteria}\n\n## Out of scope\n\n- AC-9 is for later.\n`;

export function anEvent(type: string, payload: object, timestamp = FILED_AT, id: string = ONE): string {
  return JSON.stringify({
    timestamp,
    correlation_id: id,
    event_type: type,
    source: "qa",
    source_version: "1",
    payload,
  });
}

export const filed = (testId: string, at = FILED_AT): string =>
  anEvent("qa_regression_filed", { implementation_task_correlation_id: `${ONE}/T01`, test_id: testId }, at);

export const resolved = (testId: string, filedAt = FILED_AT): string =>
  anEvent("qa_regression_resolved", { test_id: testId, filed_event_ts: filedAt }, "2026-04-11T08:00:00Z");

export function failed(testIds: string[], daysAgo: number, build: object = { commit_sha: `c${daysAgo}` }): string {
  const failed_tests = testIds.map((test_id) => ({ test_id, first_signal: "500" }));
  const at = new Date(NOW.getTime() - daysAgo * 86_400_000).toISOString();
  return anEvent("qa_execution_failed", { ...build, failed_tests }, at);
}

export function aFeature(
  id: string,
  tests: PlanTest[],
  { criteria, body, log }: { criteria?: string; body?: string; log?: string[] } = {},
): Files {
  return {
    [planPath(id)]: planText(id, tests, body),
    [specPath(id)]: specText(criteria),
    ...(log ? { [logPath(id)]: `${log.join("\n")}\n` } : {}),
  };
}

export function snapshotOf(files: Files, logs: LogAccess = { state: "read" }, cache?: ParseCache): Promise<Snapshot> {
  const bytesAt = (path: string): Buffer => Buffer.from(files[path] ?? "");
  const source: FileSource = {
    list: async (folders) =>
      Object.keys(files)
        .filter((path) => folders.some((folder) => path.startsWith(folder)))
        .map((path) => ({ path, blob: hash("sha1", bytesAt(path)) })),
    async read(entries, visit) {
      for (const entry of entries) visit(entry, bytesAt(entry.path));
    },
  };
  return loadSnapshot({ specs: source, orchestration: source, logs }, cache);
}

export async function scanOf(files: Files, settings: Overrides = {}): Promise<Scan> {
  return scanSuite(await snapshotOf(files), { ...DEFAULT_SETTINGS, ...settings }, NOW);
}

/** A line for each candidate, such as "refused dedup b > a (last_test)". */
export function summaryOf({ candidates }: Scan): string[] {
  return candidates.map(({ status, kind, retire, keep, refusal }) =>
    [
      status,
      kind,
      retire.map(({ testId }) => testId).join("+"),
      keep && `> ${keep.testId}`,
      refusal && `(${refusal.code})`,
    ]
      .filter(Boolean)
      .join(" "),
  );
}

export const candidatesOf = async (files: Files, settings?: Overrides): Promise<string[]> =>
  summaryOf(await scanOf(files, settings));
