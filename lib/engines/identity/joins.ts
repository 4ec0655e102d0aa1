import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../collections";
import type { Columns } from "../health/history";
import type { Located, Standing } from "./locate";

export interface Update extends Standing {
  id: number;
  continuesAs: number | null;
}

export interface Sorted {
  /** What can be stored at once. */
  updates: Update[];
  /** Names for one test, which the runs must have a say in. */
  groups: Located[][];
}

/** By id. */
export type Stored = Map<number, Omit<Update, "id">>;

const stateOf = ({ place, lapse, isUnmatched, continuesAs }: Omit<Update, "id">): unknown[] => [
  place,
  lapse,
  Boolean(isUnmatched),
  continuesAs,
];

export function isChange(stored: Stored, update: Update): boolean {
  const was = stored.get(update.id);
  return !was || !isDeepStrictEqual(stateOf(was), stateOf(update));
}

const standing = ({ id, place, lapse, isUnmatched }: Located): Update => ({
  id,
  place,
  lapse,
  isUnmatched,
  continuesAs: null,
});
const continuing = (id: number, continuesAs: number): Update => ({ id, place: null, lapse: null, continuesAs });

export function sortOut(stored: Stored, located: Located[]): Sorted {
  const linkOf = (id: number): number | null => stored.get(id)?.continuesAs ?? null;
  const updates = located
    .filter(({ identity }) => identity === null)
    .map((name) => {
      const link = linkOf(name.id);
      return link === null ? standing(name) : continuing(name.id, link);
    });
  const groups: Located[][] = [];
  for (const names of groupBy(
    located.filter(({ identity }) => identity !== null),
    ({ identity }) => identity,
  ).values()) {
    const head = names.length === 1 ? names[0] : names.find(({ id }) => linkOf(id) === null);
    const isSettled =
      head &&
      names.every((name) => name === head || (linkOf(name.id) === head.id && (name.isFormer || !head.isFormer)));
    if (isSettled) updates.push(standing(head));
    else groups.push(names);
  }
  return { updates: updates.filter((update) => isChange(stored, update)), groups };
}

/** Learns from runs, oldest first, which names of a group were last heard of, and which met in a run and so are two tests. */
export class Meetings {
  private readonly lastRun = new Map<number, number>();
  private readonly met = new Map<number, Set<number>>();
  private runs = 0;

  constructor(private readonly groups: Located[][]) {}

  add({ outcomes }: Columns): void {
    this.runs++;
    for (const names of this.groups) {
      const present = names.map(({ id }) => id).filter((id) => outcomes[id]);
      for (const id of present) {
        this.lastRun.set(id, this.runs);
        if (present.length > 1) this.met.set(id, new Set([...(this.met.get(id) ?? []), ...present]));
      }
    }
  }

  /** Every link points straight at a name that has none, so there can be no cycle. */
  updates(): Update[] {
    const lastRunOf = ({ id }: Located): number => this.lastRun.get(id) ?? 0;
    return this.groups.flatMap((names) => {
      const lines: number[][] = [];
      return names
        .toSorted((a, b) => Number(a.isFormer) - Number(b.isFormer) || lastRunOf(b) - lastRunOf(a) || b.id - a.id)
        .map((name) => {
          const [line, another] = lines.filter((ids) => !ids.some((id) => this.met.get(name.id)?.has(id)));
          if (!line || another) {
            lines.push([name.id]);
            return standing(name);
          }
          line.push(name.id);
          return continuing(name.id, line[0] as number);
        });
    });
  }
}
