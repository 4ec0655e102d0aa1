import type { Dispatch, Repository } from "@/lib/adapters/database/client";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { changedPaths } from "@/lib/adapters/git/history";
import { unique } from "@/lib/engines/collections";
import { type Layers, resolveSettings } from "@/lib/engines/config/resolve";
import { isDeclared } from "@/lib/engines/dispatch/files";
import { forecastOf } from "@/lib/engines/dispatch/forecast";
import type { Unit } from "@/lib/engines/dispatch/model";
import { rulesOf } from "@/lib/engines/dispatch/rules";
import { unitOf } from "@/lib/engines/dispatch/tasks";
import { agentFor, bandTableOf, commandFor } from "@/lib/engines/task-plans/bands";
import { agentInRole, listAgents } from "../agents/settings";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import { repositoryNamed } from "../proposals/target";
import { layersFor } from "../scan/fetch-sources";
import { approvedPlanOf } from "../task-plans/approved";
import type { ApprovedPlan } from "../task-plans/view";
import { mirrorOf } from "../workspaces/repositories";
import { NO_REVIEWER } from "./security";
import { checkpointOf } from "./store";
import type { ForecastView } from "./view-types";

export interface Prospect {
  approved: ApprovedPlan;
  /** One that was started before. */
  earlier: Dispatch | null;
  /** Finished ones too. */
  units: Unit[];
  layers: Layers;
  view: ForecastView;
}

function graphObstacles({ plan, schedule }: ApprovedPlan): string[] {
  const ids = plan.tasks.map(({ id }) => id);
  if (ids.length === 0) return ["The plan has no tasks."];
  if (unique(ids).length < ids.length) return ["Two tasks of the plan have the same id."];
  const { unscheduled } = schedule;
  return unscheduled.length > 0
    ? [`No wave can take ${unscheduled.join(", ")}, because of a cycle of dependencies.`]
    : [];
}

/** The default branch, as of the last fetch. */
async function tipOf(ctx: WorkspaceContext, repository: Repository): Promise<CommitRef | null> {
  const mirror = mirrorOf(ctx, repository);
  const commit = await mirror.head(repository.defaultBranch);
  return commit ? { gitDir: mirror.gitDir, commit } : null;
}

/** The gates saw an earlier commit than the one that the work would start from. */
async function driftNotes(tip: CommitRef | null, branch: string, base: string, tasks: Unit[]): Promise<string[]> {
  // Another process's mirror may be the only one to have the base.
  const changed = tip && tip.commit !== base ? await changedPaths(tip.gitDir, base, tip.commit).catch(() => []) : [];
  const ids = tasks.flatMap(({ id, files }) => (changed.some((path) => isDeclared(files, path)) ? id : []));
  return ids.length > 0 ? [`Files of ${ids.join(", ")} have changed on ${branch} since the gates ran.`] : [];
}

/** Scores and waves are those that were approved. The band table and the rules are today's. */
export async function prospectOf(ctx: WorkspaceContext, number: string | number): Promise<Prospect> {
  const approved = await approvedPlanOf(ctx, number);
  const { plan, schedule, proposalId, repository } = approved;
  const target = await repositoryNamed(ctx, repository);
  const tip = await tipOf(ctx, target);
  const layers = await layersFor(ctx, tip);
  const settings = resolveSettings(layers);
  const [table, rules] = [bandTableOf(settings), { ...rulesOf(settings), canSkip: true }];
  const defined = (await listAgents(ctx, "edit")).map(({ name }) => name);
  const entries = [...plan.looseTddSpec, ...plan.tasks.flatMap(({ tddSpec }) => tddSpec ?? [])];
  const hasRunner = !entries.some(({ disposition }) => disposition === "no-runner");
  const units = plan.tasks.map((task) => {
    const score = schedule.scores[task.id]?.score ?? 0;
    return unitOf(
      task,
      { score, agent: commandFor(score, table, defined).command ?? agentFor(score, table) },
      hasRunner,
    );
  });

  const earlier = await ctx.db.dispatch.findUnique({ where: { proposalId } });
  const done = earlier ? checkpointOf(earlier).progress.units.filter(({ status }) => status === "done") : [];
  const tasks = units.filter(({ id }) => !done.some((unit) => unit.id === id));
  const forecast = forecastOf(tasks, schedule.waves, rules);
  const lacks = tasks.flatMap(({ score }) => {
    const { command, note } = commandFor(score, table, defined);
    return command ? [] : (note ?? []);
  });
  const obstacles = [
    earlier && earlier.status !== "cancelled" ? "This plan has already been dispatched." : null,
    ...graphObstacles(approved),
    commandsBlock(await commandSettingsOf(ctx, repository)),
    ...unique(lacks),
    forecast.reviews > 0 && !(await agentInRole(ctx, "review")) ? NO_REVIEWER : null,
  ].filter((text) => text !== null);
  const notes = [
    ...(await driftNotes(tip, target.defaultBranch, approved.base, tasks)),
    ...(hasRunner ? [] : ["The plan says that there is no test runner, so no test is run."]),
  ];
  return {
    approved,
    earlier,
    units,
    layers,
    view: { ...forecast, tasks, waves: schedule.waves, table, rules, notes, obstacles },
  };
}

/** What starting would do, for an approved task plan. */
export async function forecastDispatch(ctx: WorkspaceContext, number: string | number): Promise<ForecastView> {
  authorize(ctx, "read");
  return (await prospectOf(ctx, number)).view;
}
