import { closest } from "fastest-levenshtein";
import { type BandCommand, bandTableOf, commandFor, undefinedAgents } from "@/lib/engines/task-plans/bands";
import type { Band, BandTable } from "@/lib/engines/task-plans/model";
import type { BandRow } from "@/lib/formats/band-rows";
import { listAgents } from "../agents/settings";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { settingsOf } from "./layers";

export interface BandsView extends BandTable {
  bands: (Band & BandCommand)[];
}

/** The commands that a band can name. */
const editingAgents = async (ctx: WorkspaceContext): Promise<string[]> =>
  (await listAgents(ctx, "edit")).map(({ name }) => name);

export async function requireDefinedAgents(ctx: WorkspaceContext, rows: BandRow[]): Promise<void> {
  const defined = await editingAgents(ctx);
  const [unknown] = undefinedAgents(rows, defined);
  if (!unknown) return;
  const hint = defined.length > 0 ? `Did you mean "${closest(unknown, defined)}"?` : "An admin must add it first.";
  throw new ServiceError("invalid", `There is no agent command "${unknown}" with the edit role. ${hint}`);
}

/** The table in force, with the command that each band's work would go to. */
export async function viewBands(ctx: WorkspaceContext): Promise<BandsView> {
  authorize(ctx, "read");
  const [table, defined] = [bandTableOf(settingsOf(ctx.workspace)), await editingAgents(ctx)];
  return { ...table, bands: table.bands.map((band) => ({ ...band, ...commandFor(band.min, table, defined) })) };
}
