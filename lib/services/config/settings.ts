import { fromJson, toJson } from "@/lib/adapters/database/client";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import {
  checkKey,
  checkSetting,
  isSharedWithOrc,
  type Overrides,
  type SettingKey,
  type SettingValue,
  settingText,
} from "@/lib/formats/config";
import { CONFIG_FILE, ORC_CONFIG_FILE } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { requestScan } from "../scan/request-scan";
import { requireDefinedAgents } from "./bands";
import { accepted, describeLayers, pickSetting, type SettingView } from "./describe";
import { layersOf } from "./layers";

const MOST_PROBLEMS_SHOWN = 20;

export function listSettings(ctx: WorkspaceContext): SettingView[] {
  authorize(ctx, "read");
  return describeLayers(layersOf(ctx.workspace));
}

/** What the last scan could not use of the repositories' configuration files. */
export async function listConfigProblems(ctx: WorkspaceContext): Promise<Problem[]> {
  authorize(ctx, "read");
  return ctx.db.problem.findMany({
    where: { workspaceId: ctx.workspace.id, file: { in: [CONFIG_FILE, ORC_CONFIG_FILE] } },
    select: { file: true, line: true, message: true },
    orderBy: { position: "asc" },
    take: MOST_PROBLEMS_SHOWN,
  });
}

/** A scan brings the co-failure findings up to date, and the settings that each proposal in review has recorded. */
async function needsScan(ctx: WorkspaceContext, key: SettingKey): Promise<boolean> {
  if (key.startsWith("cofailure_")) return true;
  const inReview = { workspaceId: ctx.workspace.id, state: { in: REVIEWABLE_STATES } };
  return isSharedWithOrc(key) && (await ctx.db.proposal.count({ where: inReview })) > 0;
}

async function override(
  ctx: WorkspaceContext,
  key: SettingKey,
  change: Overrides,
  summary: string,
): Promise<SettingView> {
  const workspace = await ctx.db.$transaction(async (tx) => {
    const where = { id: ctx.workspace.id };
    // The write takes the row's lock, so that two admins who change different keys both keep theirs.
    const { overrides } = await tx.workspace.update({ where, data: { proposalsNumbered: { increment: 0 } } });
    await recordActivity(tx, ctx, { action: "settings.changed", summary });
    return tx.workspace.update({
      where,
      data: { overrides: toJson({ ...fromJson<Overrides>(overrides), ...change }) },
    });
  });
  if (await needsScan(ctx, key)) await requestScan(ctx, "settings");
  return pickSetting(describeLayers(layersOf(workspace)), key);
}

export async function setSetting(ctx: WorkspaceContext, name: string, value: unknown): Promise<SettingView> {
  authorize(ctx, "configure");
  const key = accepted(checkKey(name));
  const change = accepted(checkSetting(key, value, "role" in ctx.grant ? "admin" : "other"));
  if (change.rubric_bands_override) await requireDefinedAgents(ctx, change.rubric_bands_override);
  return override(ctx, key, change, `Set ${key} to ${settingText(change[key] as SettingValue)}`);
}

export async function unsetSetting(ctx: WorkspaceContext, name: string): Promise<SettingView> {
  authorize(ctx, "configure");
  const { key, value } = pickSetting(describeLayers({}), name);
  accepted(checkSetting(key, value, "role" in ctx.grant ? "admin" : "other"));
  return override(ctx, key, { [key]: undefined }, `Removed the workspace's value of ${key}`);
}
