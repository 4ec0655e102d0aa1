import { TOP_SCORE } from "@/lib/formats/band-rows";
import type { Settings } from "@/lib/formats/config";
import { unique } from "../collections";
import type { Band, BandTable } from "./model";

type Start = Omit<Band, "max">;

const DEFAULT_STARTS: Start[] = [0, 30, 40, 55, 65, 70, 80, 90].map((min, index) => ({
  min,
  agent: `band-${index + 1}`,
}));
const PRESET_STARTS: Start[] = [
  { min: 0, agent: "effort-low" },
  { min: 40, agent: "effort-medium" },
  { min: 80, agent: "effort-high" },
];

/** Each band's `max` is the last score in it, however the rows were written. */
const tableOf = (source: BandTable["source"], starts: Start[]): BandTable => ({
  source,
  bands: starts.map(({ min, agent }, index) => ({ min, max: (starts[index + 1]?.min ?? TOP_SCORE + 1) - 1, agent })),
});

export function bandTableOf(settings: Pick<Settings, "opus5_only" | "rubric_bands_override">): BandTable {
  if (settings.opus5_only) return tableOf("preset", PRESET_STARTS);
  if (settings.rubric_bands_override.length > 0) return tableOf("override", settings.rubric_bands_override);
  return tableOf("default", DEFAULT_STARTS);
}

const bandIndex = (score: number, { bands }: BandTable): number =>
  Math.max(
    bands.findLastIndex(({ min }) => min <= score),
    0,
  );

/** The name that the table gives a score. `commandFor` says which command answers to it. */
export const agentFor = (score: number, table: BandTable): string =>
  (table.bands[bandIndex(score, table)] as Band).agent;

/** The names in a table that are not among the commands that can edit. */
export const undefinedAgents = (rows: Pick<Band, "agent">[], defined: string[]): string[] =>
  unique(rows.map(({ agent }) => agent)).filter((name) => !defined.includes(name));

export interface BandCommand {
  /** Null if the work cannot be dispatched. */
  command: string | null;
  /** Why it is not the command that the band names. */
  note: string | null;
}

/**
 * `defined` are the admin's commands with the edit role. A built-in band with no command of its name borrows that of the
 * nearest stronger band, then a weaker one's, then the first. A table that someone wrote is never second-guessed.
 */
export function commandFor(score: number, table: BandTable, defined: string[]): BandCommand {
  const named = agentFor(score, table);
  if (defined.includes(named)) return { command: named, note: null };
  const lack = `No agent command named ${named} has the edit role`;
  if (table.source === "override")
    return { command: null, note: `${lack}. An admin must add it in Settings → Agents, or change the table.` };
  const index = bandIndex(score, table);
  const neighbours = [...table.bands.slice(index), ...table.bands.slice(0, index).reverse()];
  const command = neighbours.find(({ agent }) => defined.includes(agent))?.agent ?? defined[0];
  if (!command)
    return { command: null, note: "No agent command has the edit role. An admin must add one in Settings → Agents." };
  return { command, note: `${lack}, so ${command} stands in.` };
}
