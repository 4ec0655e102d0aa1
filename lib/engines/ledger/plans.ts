import { isDeepStrictEqual } from "node:util";
import type { Curation } from "@/lib/formats/event-log";
import { type TestRef, testKey } from "@/lib/formats/ids";
import { planPath } from "@/lib/formats/paths";
import type { SuiteTest } from "../curation/finding";
import { type MergedPlan, testChangesOf } from "../curation/merged-change";
import type { CodeChange } from "../identity/lapse";
import { attributionOf, type Entry, numberInUrl, OPEN, removalId } from "./entry";

/** What one commit did to the plans' tests. One that only got another id or plan did not leave. */
export interface PlanChange extends CodeChange {
  left: (TestRef & { mergedInto: string | null })[];
  arrived: TestRef[];
}

const isRenamedTo = (old: SuiteTest, { feature, entry }: SuiteTest): boolean =>
  (feature === old.feature && entry.covers === old.entry.covers) ||
  (isDeepStrictEqual(entry.commands, old.entry.commands) && entry.expected === old.entry.expected);

export function planChangeOf({ commit, author, date, subject }: CodeChange, plans: MergedPlan[]): PlanChange {
  const { removed, added, edited } = testChangesOf(plans);
  const left = removed
    .filter((old) => !added.some((test) => isRenamedTo(old, test)))
    .map(({ feature, testId, entry: { covers } }) => {
      // A merge joins the two tests' criteria.
      const survivor = edited.find(({ entry }) => entry.covers !== covers && entry.covers.includes(covers));
      return { feature, testId, mergedInto: survivor?.testId ?? null };
    });
  return { commit, author, date, subject, left, arrived: added.map(({ feature, testId }) => ({ feature, testId })) };
}

function entryOf(
  change: PlanChange,
  test: PlanChange["left"][number],
  repository: string,
  curations: Curation[],
): Entry {
  const { feature, testId, mergedInto } = test;
  const { commit, subject, date } = change;
  const [pass] = curations
    .filter(
      ({ time, testIds, features }) =>
        time >= Date.parse(date) && testIds.includes(testId) && features.includes(feature),
    )
    .sort((a, b) => a.time - b.time);
  const isMerged = mergedInto !== null || pass?.scope === "dedup" || pass?.scope === "consolidate";
  const how = isMerged ? `Merged into ${mergedInto ?? "another test"}` : "Removed from its plan";
  const name = { file: planPath(feature), suite: [feature], title: testId };
  return {
    ...{ ...name, ...attributionOf(change), ...OPEN, repository, test: null, variant: "" },
    ...(pass && { pullRequest: numberInUrl(pass.url), pullRequestUrl: pass.url }),
    id: removalId(name.file, name.suite, testId, commit),
    source: "plan",
    kind: isMerged ? "merged" : "retired",
    why: `${how}${pass ? " by a curation pass" : ""}: ${subject}`,
    evidence: { commit },
  };
}

/** Every test that left a plan, by whoever's hand. `changes` are oldest first. */
export function planEntries(changes: PlanChange[], repository: string, curations: Curation[]): Entry[] {
  const entries: Entry[] = [];
  const latest = new Map<string, Entry>();
  for (const change of changes) {
    for (const test of change.arrived) {
      const ending = `Put back by ${change.author}: ${change.subject}`;
      Object.assign(latest.get(testKey(test)) ?? {}, { endedAt: new Date(change.date), ending });
      latest.delete(testKey(test));
    }
    for (const test of change.left) {
      const entry = entryOf(change, test, repository, curations);
      latest.set(testKey(test), entry);
      entries.push(entry);
    }
  }
  return entries;
}
