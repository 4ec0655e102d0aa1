import type { Doubted } from "../review/claims";
import type { Decision, Refusal } from "../review/proposal";
import type { TestIdentity } from "../review/test-change";
import type { SoleCatch } from "./evidence";
import { onlyCatch } from "./refusals";

export interface RemovalItem extends Doubted {
  fingerprint: string;
  test: TestIdentity;
  /** Every variant of it in the results. */
  resultIds: number[];
  obstacle: Refusal | null;
  decision: Decision;
  isOptional: boolean;
}

export interface RemovalGround {
  catches: SoleCatch[];
  /** Why its file cannot lose this test, once it has lost those others. */
  refusalOfEdit(test: TestIdentity, others: TestIdentity[]): Refusal | null;
}

export interface RemovalEvaluation<Item> {
  /** By fingerprint. For an item that is not accepted, what accepting it would give. */
  refusals: Map<string, Refusal | null>;
  removed: Item[];
}

/** Checks every refusal: accepted items first, then undecided ones on top of them, each in the order given. */
export function evaluateRemovals<Item extends RemovalItem>(
  items: Item[],
  ground: RemovalGround,
): RemovalEvaluation<Item> {
  const refusals: RemovalEvaluation<Item>["refusals"] = new Map();
  const take = (candidates: Item[], earlier: Item[]): Item[] => {
    const taken = [...earlier];
    const leaving = new Set(earlier.flatMap(({ resultIds }) => resultIds));
    for (const item of candidates) {
      const neighbours = taken.flatMap(({ test }) => (test.file === item.test.file ? test : []));
      const refusal =
        item.obstacle ??
        item.unverified ??
        ground.refusalOfEdit(item.test, neighbours) ??
        onlyCatch(ground.catches, item.resultIds, leaving);
      refusals.set(item.fingerprint, refusal);
      if (refusal) continue;
      taken.push(item);
      for (const id of item.resultIds) leaving.add(id);
    }
    return taken;
  };

  const removed = take(
    items.filter(({ decision }) => decision === "accepted"),
    [],
  );
  take(
    items.filter(({ decision, isOptional }) => decision === "undecided" && !isOptional),
    removed,
  );
  for (const item of items) if (!refusals.has(item.fingerprint)) take([item], removed);
  return { refusals, removed };
}
