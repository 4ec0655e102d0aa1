import { groupBy } from "@/lib/engines/collections";
import type { KnownTest } from "@/lib/engines/health/history";
import { identityKey, identityOfPlanTest, planRefOf, type TestIdentity } from "@/lib/engines/review/test-change";

/** As the code names it, or else as its reports do. */
export function identityOf(test: KnownTest): TestIdentity {
  if (test.origin === "plan") return identityOfPlanTest(planRefOf(test));
  const { file, suite, title } = test.place ?? test;
  return { origin: "code", file, suite, title };
}

/** Finds every variant, in the results, of each of the wanted tests. */
export function variantFinder(
  tests: KnownTest[],
  repository: string | null,
  wanted: TestIdentity[],
): (test: TestIdentity) => number[] {
  const titles = new Set(wanted.map(({ title }) => title));
  const isCandidate = (test: KnownTest): boolean =>
    test.continuesAs === null &&
    titles.has((test.place ?? test).title) &&
    (test.origin === "plan" || test.repository === repository);
  const known = groupBy(tests.filter(isCandidate), (test) => identityKey(identityOf(test)));
  return (test) => known.get(identityKey(test))?.map(({ id }) => id) ?? [];
}
