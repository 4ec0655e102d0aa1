import { compareTests, testKey } from "@/lib/formats/ids";
import type { PlanTest } from "@/lib/formats/plan";
import { groupBy, memoize, unique } from "../../collections";
import { createFinding, type DuplicateEvidence, type Finding, type SuiteTest } from "../finding";
import type { Snapshot } from "../snapshot";
import { type FeatureTraces, traceFeature } from "../tracing";
import { describeOperation, haveSameCommands, haveSameOperation, type Operation, operationOf } from "./operation";
import { outcomeOf } from "./outcome";
import { isSameOutcome } from "./same-outcome";
import { scriptOf } from "./script";
import { sketchOf } from "./sketch";

interface Member extends Operation {
  test: SuiteTest;
}

const memberOf = memoize((test: SuiteTest): Member => ({ test, ...operationOf(test.entry) }));
const sketchesOf = memoize(({ traces }: FeatureTraces) => traces.map(({ test }) => sketchOf(test.entry)));

function areDuplicates(a: Member, b: Member): boolean {
  const startOtherServices = a.setUp !== "" && b.setUp !== "" && a.setUp !== b.setUp;
  if (startOtherServices || (a.key !== b.key && !haveSameOperation(a.test.entry, b.test.entry))) return false;
  return isSameOutcome(outcomeOf(a.test.entry), outcomeOf(b.test.entry));
}

/** A member must match every other. Two tests that each extend a third in different ways are no duplicates of each other. */
function groupsOf(sameOperation: Member[]): SuiteTest[][] {
  const groups: { tests: SuiteTest[]; variants: Map<string, Member> }[] = [];
  for (const member of sameOperation.sort((a, b) => compareTests(a.test, b.test))) {
    const variant = `${member.setUp} ${member.key} ${outcomeOf(member.test.entry).text}`;
    const group = groups.find(({ variants }) => [...variants.values()].every((other) => areDuplicates(member, other)));
    group?.tests.push(member.test);
    group?.variants.set(variant, member);
    if (!group) groups.push({ tests: [member.test], variants: new Map([[variant, member]]) });
  }
  return groups.map(({ tests }) => tests).filter((tests) => tests.length > 1);
}

function commandDifference(first: PlanTest, other: PlanTest): string | null {
  if (first.commands.join("\n") === other.commands.join("\n")) return null;
  if (!haveSameCommands(first, other)) return "Commands differ in set-up, one-off values or other details of no effect";
  const isRenamed = scriptOf(first).scratchFiles.join() !== scriptOf(other).scratchFiles.join();
  return isRenamed ? "Scratch files have other names" : "Quoting or flag order differs";
}

function evidenceOf(tests: SuiteTest[]): DuplicateEvidence {
  const entries = tests.map((test) => test.entry);
  const [first] = entries as [PlanTest];
  const sharedChecks = [...outcomeOf(first).checks].filter((check) =>
    entries.every((entry) => outcomeOf(entry).checks.has(check)),
  );
  const differences = entries.flatMap((entry) => {
    const extra = [...outcomeOf(entry).checks].filter((check) => !sharedChecks.includes(check));
    const tiers = `${first.tier ?? "none"} and ${entry.tier ?? "none"}`;
    return [
      commandDifference(first, entry),
      extra.length > 0 ? `${entry.test_id} also checks: ${extra.join(", ")}` : null,
      entry.tier === first.tier ? null : `Tiers differ (${tiers}); the survivor keeps its own`,
      String(entry.components) === String(first.components) ? null : "Components differ; the survivor keeps its own",
    ];
  });
  return {
    operation: describeOperation(first),
    sharedChecks,
    differences: unique(differences.filter((text) => text !== null)),
  };
}

const lastFindings = new WeakMap<SuiteTest, Finding>();

function findingOf(tests: SuiteTest[]): Finding {
  const [first] = tests as [SuiteTest];
  const last = lastFindings.get(first);
  if (last?.tests.length === tests.length && last.tests.every((test, index) => test === tests[index])) return last;
  const reason = `${tests.length} tests perform the same operation and expect the same outcome`;
  const finding = createFinding({ kind: "dedup", ...evidenceOf(tests) }, tests, reason);
  lastFindings.set(first, finding);
  return finding;
}

/** Every rescan asks this of the whole suite, and sorting numbers is several times quicker than filling a map. */
function testsWithSharedSketch(features: FeatureTraces[]): SuiteTest[] {
  const sketches: number[] = [];
  for (const feature of features) for (const sketch of sketchesOf(feature)) sketches.push(sketch);
  const sorted = new Int32Array(sketches).sort();
  const shared = new Set<number | undefined>();
  for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) shared.add(sorted[at]);

  const tests: SuiteTest[] = [];
  let at = 0;
  for (const { traces } of features) for (const trace of traces) if (shared.has(sketches[at++])) tests.push(trace.test);
  return tests;
}

/** The tests are bucketed by sketch, then by operation; only those that share a bucket are ever compared. */
export function findDuplicates(snapshot: Snapshot, orphanKeys: ReadonlySet<string>): Finding[] {
  const alike = testsWithSharedSketch(
    [...snapshot.features.values()].map((feature) => traceFeature(snapshot, feature)),
  );
  const members = alike.filter((test) => !orphanKeys.has(testKey(test))).map(memberOf);
  return [...groupBy(members, ({ looseKey }) => looseKey).values()]
    .filter((bucket) => bucket.length > 1)
    .flatMap(groupsOf)
    .map(findingOf);
}
