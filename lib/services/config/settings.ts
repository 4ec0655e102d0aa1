import { fromJson, toJson } from "@/lib/adapters/database/client";
import {
  checkKey,
  checkSetting,
  type Overrides,
  type SettingKey,
  type SettingValue,
  settingText,
} from "@/lib/formats/config";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { requestScan } from "../scan/request-scan";
import { requireDefinedAgents } from "./bands";
import { accepted, describeLayers, pickSetting, type SettingView } from "./describe";
import { layersOf } from "./layers";

export function listSettings(ctx: WorkspaceContext): SettingView[] {
  authorize(ctx, "read");
  return describeLayers(layersOf(ctx.workspace));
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
  if (key.startsWith("cofailure_")) await requestScan(ctx, "settings");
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
