import { Readable } from "node:stream";
import { parseTestFile } from "@/lib/adapters/test-parser";
import { findFlags } from "@/lib/engines/audit/flags";
import { readGoProfile, readJacoco } from "@/lib/engines/checks/coverage";
import { discoverChecks } from "@/lib/engines/checks/discover";
import { parseReport } from "@/lib/formats/agents/report";
import { readCodeOwners } from "@/lib/formats/code-owners";
import { readTaskFolder } from "@/lib/formats/compozy/folder";
import { readConfigFile } from "@/lib/formats/config";
import { executionsIn } from "@/lib/formats/executions";
import { mappingFor } from "@/lib/formats/history-csv/mapping";
import { previewOf } from "@/lib/formats/history-csv/preview";
import { runsOf } from "@/lib/formats/history-csv/runs";
import { readTable, UnreadableCsv } from "@/lib/formats/history-csv/table";
import { logPath, planPath, specPath } from "@/lib/formats/paths";
import { readRegistry } from "@/lib/formats/registry";
import { noDetails } from "@/lib/formats/reports/json/mutation";
import { readReport, UnreadableReport } from "@/lib/formats/reports/read";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { readSpec } from "@/lib/formats/task-plan/spec/read";
import { readProbes } from "@/lib/formats/verification/added";
import type { VerificationRequest } from "@/lib/formats/verification/model";
import { readRequest } from "@/lib/formats/verification/read";
import { aFeature, aTwin, NOW, ONE, scanOf } from "@/testing/builders";
import { changeOf, NO_CONTEXT } from "@/testing/change";
import * as samples from "./samples";

export interface Reader {
  name: string;
  /** A file that it reads without complaint. */
  sample: string;
  read(text: string): unknown;
  /** The one error that it may throw. */
  refusal?: new () => Error;
}

const FEATURE = aFeature(ONE, [aTwin("a"), aTwin("b")]);
const scanWith = (path: string, text: string, more = {}): Promise<unknown> =>
  scanOf({ ...FEATURE, ...more, [path]: text });

async function flagsOf(path: string, before: string, after: string): Promise<unknown> {
  const change = await changeOf({ [path]: before }, { [path]: after });
  return { problems: change.problems, findings: findFlags(change, NO_CONTEXT) };
}

function readHistory(text: string): unknown {
  const table = readTable(Buffer.from(text));
  return runsOf(table, mappingFor(previewOf(table)), NOW.getTime());
}

const REQUEST = (readRequest(samples.REQUEST) as { value: VerificationRequest }).value;

const each = (files: Record<string, string>, read: (name: string, text: string, sample: string) => unknown): Reader[] =>
  Object.entries(files).map(([name, sample]) => ({ name, sample, read: (text) => read(name, text, sample) }));

/** Where a file's values are parsed further, as a plan's commands are, the engine that does so is run too. */
export const READERS: Reader[] = [
  { name: "test plan", sample: samples.PLAN, read: (text) => scanWith(planPath(ONE), text) },
  {
    name: "criteria",
    sample: samples.CRITERIA,
    read: (text) => scanWith(specPath(ONE), text, { [planPath(ONE)]: samples.PLAN }),
  },
  { name: "registry", sample: samples.REGISTRY, read: readRegistry },
  {
    name: "event log",
    sample: samples.EVENTS,
    read: (text) => executionsIn(text, ONE, 0) && scanWith(logPath(ONE), text),
  },
  { name: "configuration", sample: samples.CONFIG, read: (text) => readConfigFile(text, "winnow") },
  { name: "task plan", sample: samples.TASK_PLAN, read: readTaskPlan },
  { name: "task plan JSON", sample: samples.TASK_PLAN_JSON, read: readTaskPlan },
  { name: "requirement spec", sample: samples.REQUIREMENT_SPEC, read: (text) => readSpec("spec.md", text) },
  { name: "verification request", sample: samples.REQUEST, read: readRequest },
  {
    name: "added probes",
    sample: samples.SCENARIOS,
    read: (text) => readProbes(text, { ...REQUEST, scenarios: [] }, []),
  },
  { name: "CODEOWNERS", sample: samples.CODE_OWNERS, read: (text) => readCodeOwners(text)(`src/${"a".repeat(60)}/b`) },
  { name: "CSV history", sample: samples.HISTORY, read: readHistory, refusal: UnreadableCsv },
  { name: "Go coverage", sample: samples.GO_COVERAGE, read: readGoProfile },
  { name: "JaCoCo", sample: samples.JACOCO, read: readJacoco },
  { name: "agent report", sample: samples.AGENT_REPORT, read: (text) => parseReport("edit", text, String) },
  ...each(samples.REPORTS, (_, text) => readReport(Readable.from([Buffer.from(text)]), noDetails())).map((reader) => ({
    ...reader,
    refusal: UnreadableReport,
  })),
  ...each(samples.TASK_FOLDER, (path, text) =>
    readTaskFolder("pay", new Map(Object.entries({ ...samples.TASK_FOLDER, [path]: text }))),
  ),
  ...each(samples.SETTINGS, (path, text, sample) => {
    discoverChecks({ paths: [path], texts: new Map([[path, text]]) });
    return flagsOf(path, sample, text);
  }),
  ...each(samples.TEST_CODE, async (path, text, sample) => {
    const parsed = await parseTestFile(path, text);
    return parsed.ok ? flagsOf(path, sample, text) : parsed;
  }),
];
