import type { PlanTask } from "@/lib/formats/task-plan/model";

/** Who waits for whom, with tasks as their places in the plan. */
export class Dependencies {
  private readonly direct: number[][];
  /** For each task, a bit for every task that it waits for, however indirectly. */
  private readonly reach: bigint[];

  constructor(tasks: PlanTask[]) {
    const places = new Map(tasks.map(({ id }, place) => [id, place]));
    this.direct = tasks.map(({ dependsOn }) => dependsOn.flatMap((id) => places.get(id) ?? []));
    this.reach = tasks.map(() => 0n);
    const order = this.dependenciesFirst();
    // One pass settles a plan with no cycle.
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const task of order) {
        const bits = this.of(task).reduce((all, next) => all | this.reachOf(next) | (1n << BigInt(next)), 0n);
        hasGrown ||= bits !== this.reachOf(task);
        this.reach[task] = bits;
      }
    }
  }

  waitsFor(task: number, other: number): boolean {
    return ((this.reachOf(task) >> BigInt(other)) & 1n) === 1n;
  }

  /** The shortest way from a task back to itself, starting with it. Empty if there is none. */
  cycleThrough(start: number): number[] {
    const cameFrom = new Map(this.of(start).map((next) => [next, start]));
    for (const task of cameFrom.keys())
      for (const next of this.of(task)) if (!cameFrom.has(next)) cameFrom.set(next, task);
    const cycle: number[] = [];
    for (let task = cameFrom.get(start); task !== undefined && cycle[0] !== start; task = cameFrom.get(task))
      cycle.unshift(task);
    return cycle;
  }

  private of(task: number): number[] {
    return this.direct[task] ?? [];
  }

  private reachOf(task: number): bigint {
    return this.reach[task] ?? 0n;
  }

  private dependenciesFirst(): number[] {
    const [seen, order] = [new Set<number>(), [] as number[]];
    const visit = (task: number): void => {
      if (seen.has(task)) return;
      seen.add(task);
      for (const next of this.of(task)) visit(next);
      order.push(task);
    };
    for (const task of this.direct.keys()) visit(task);
    return order;
  }
}
