import { groupBy, unique } from "../collections";
import type { Schedule } from "./model";
import { overlapsAmong } from "./overlap";

/** A task, or an item of a harness plan. */
export interface Unit {
  id: string;
  files: string[];
  dependsOn: string[];
}

/** The written order, but for units that must wait for a later one. Those in a cycle or behind one never become ready. */
function inDependencyOrder(units: Unit[]): Unit[] {
  const known = new Set(units.map(({ id }) => id));
  const nodes = units.map((unit, index) => ({
    unit,
    index,
    awaited: new Set(unit.dependsOn.filter((id) => known.has(id))),
  }));
  const edges = nodes.flatMap((node) => [...node.awaited].map((id) => ({ id, node })));
  const dependents = groupBy(edges, ({ id }) => id);
  // Last first, so that the next is popped.
  const ready = nodes.filter(({ awaited }) => awaited.size === 0).reverse();
  const ordered: Unit[] = [];
  for (let next = ready.pop(); next; next = ready.pop()) {
    ordered.push(next.unit);
    for (const { id, node } of dependents.get(next.unit.id) ?? []) {
      if (node.awaited.delete(id) && node.awaited.size === 0)
        ready.splice(ready.findLastIndex(({ index }) => index > node.index) + 1, 0, node);
    }
  }
  return ordered;
}

/** A dependency on an id that is not among the units is ignored: the graph gate reports it. */
export function planWaves(units: Unit[], cap: number): Pick<Schedule, "waves" | "unscheduled"> {
  const overlaps = overlapsAmong(units.flatMap(({ files }) => files));
  const wavesWithEntry = new Map<string, number[]>([...overlaps.keys()].map((entry) => [entry, []]));
  const waveOf = new Map<string, number>();
  const waves: string[][] = [];
  /** The last unit for which each wave was found to share a file. */
  const barredFor: (Unit | null)[] = [];

  for (const unit of inDependencyOrder(units)) {
    for (const entry of unique(unit.files.flatMap((file) => overlaps.get(file) ?? [])))
      for (const wave of wavesWithEntry.get(entry) ?? []) barredFor[wave] = unit;
    let wave = unit.dependsOn.reduce((earliest, id) => Math.max(earliest, (waveOf.get(id) ?? -1) + 1), 0);
    while (wave < waves.length && (barredFor[wave] === unit || (waves[wave]?.length ?? 0) >= cap)) wave++;
    if (wave === waves.length) {
      waves.push([]);
      barredFor.push(null);
    }
    waves[wave]?.push(unit.id);
    waveOf.set(unit.id, wave);
    for (const file of unit.files) wavesWithEntry.get(file)?.push(wave);
  }
  return { waves, unscheduled: units.map(({ id }) => id).filter((id) => !waveOf.has(id)) };
}
