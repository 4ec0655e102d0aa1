import { folderSource } from "@/lib/adapters/files/folder";
import { commitSource } from "@/lib/adapters/git/commit-source";
import { findLocalCommit } from "@/lib/adapters/git/local";
import { type ResolvedSetting, resolveEach, resolveSettings } from "@/lib/engines/config/resolve";
import { runGates } from "@/lib/engines/task-plans/gates";
import { isSameCommit } from "@/lib/engines/task-plans/gates/evidence";
import type { GateResult, Schedule } from "@/lib/engines/task-plans/model";
import { scheduleOf } from "@/lib/engines/task-plans/schedule";
import type { Problem } from "@/lib/formats/problem";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { checkRunOverrides, readFileLayers } from "../config/layers";
import { ServiceError } from "../errors";
import { LocalDocuments } from "./local-documents";
import { surveyRepository } from "./survey";
import type { FindDocument } from "./survey-documents";

export interface LocalCheckInput {
  plan: string;
  repo: string;
  rev?: string;
  spec?: string;
  report?: string;
  set?: Record<string, string>;
}

export interface LocalCheck {
  path: string;
  plan: TaskPlan;
  commit: string;
  /** The plan was written for another commit than the one checked. */
  isStale: boolean;
  gates: GateResult[];
  schedule: Schedule;
  settings: ResolvedSetting[];
  /** In the configuration files. */
  problems: Problem[];
}

function refuse({ file, line, message }: Problem): never {
  throw new ServiceError("invalid", `${file}:${line}: ${message}`);
}

/** Gates, scores and waves for a repository on this machine, with no server. */
export async function checkPlanLocally(input: LocalCheckInput): Promise<LocalCheck> {
  const run = checkRunOverrides(input.set ?? {});
  const local = await findLocalCommit(input.repo, input.rev ?? "HEAD");
  const documents = new LocalDocuments(local);
  const { path, text, isOnDisk } = await documents.named(input.plan);
  const spec = input.spec === undefined ? null : await documents.named(input.spec);
  const report = input.report === undefined ? undefined : await documents.named(input.report);
  const parsed = readTaskPlan(text);
  if (!parsed.ok) refuse({ file: path, line: 1, message: "", ...parsed.problems[0] });
  const plan = parsed.value;

  // A document's companions are looked for first where it was found. Agents seldom commit theirs.
  const onDisk: FindDocument = (wanted) => documents.onDisk(wanted);
  const isDiskFirst = spec ? spec.isOnDisk : isOnDisk && input.rev === undefined;
  const finder = (inCommit: FindDocument): FindDocument => {
    const [first, second] = isDiskFirst ? [onDisk, inCommit] : [inCommit, onDisk];
    return async (wanted) => (await first(wanted)) ?? second(wanted);
  };
  const [survey, { layers, problems }] = await Promise.all([
    surveyRepository(local.ref, plan, spec, { planPath: path, report, finder }),
    readFileLayers([commitSource(local.ref), ...(input.rev === undefined ? [folderSource(documents.root)] : [])]),
  ]);
  if (survey.problems[0]) refuse(survey.problems[0]);

  const { commit } = local.ref;
  return {
    path,
    plan,
    commit,
    isStale: plan.planHead !== null && !isSameCommit(plan.planHead, commit),
    gates: runGates(plan, survey),
    schedule: scheduleOf(plan, resolveSettings({ ...layers, run })),
    settings: resolveEach({ ...layers, run }),
    problems,
  };
}
