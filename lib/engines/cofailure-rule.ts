import type { Settings } from "@/lib/formats/config";

export type CoFailureRule = Pick<
  Settings,
  "cofailure_window_days" | "cofailure_window_events" | "cofailure_min_joint" | "cofailure_min_ratio"
>;

export type PairRule = Pick<CoFailureRule, "cofailure_min_joint" | "cofailure_min_ratio">;

/** Whether two tests' joint failures are enough, and enough of each one's own. */
export const qualifies = (joint: number, ownA: number, ownB: number, rule: PairRule): boolean =>
  joint >= rule.cofailure_min_joint && joint / Math.max(ownA, ownB) >= rule.cofailure_min_ratio;

/** Joins pairs into clusters, and returns a function that gives the same member for all of one cluster. */
export function connect<Member>(pairs: Iterable<{ a: Member; b: Member }>): (member: Member) => Member {
  const parents = new Map<Member, Member>();
  const rootOf = (member: Member): Member => {
    let root = member;
    for (let parent = parents.get(root); parent !== undefined && parent !== root; parent = parents.get(root))
      root = parent;
    parents.set(member, root);
    return root;
  };
  for (const { a, b } of pairs) parents.set(rootOf(b), rootOf(a));
  return rootOf;
}
