import type { Plan } from "@/lib/formats/plan";
import type { Problem } from "@/lib/formats/problem";
import { memoize, uniqueBy } from "../collections";
import { createFinding, type Finding, suiteTest } from "./finding";
import type { SourceFile } from "./snapshot";

/** Follows the requests from an id that is gone, since its successor may have been renamed in turn. */
function wasCarriedOut(plan: Plan, from: string, seen: Set<string> = new Set()): boolean {
  if (seen.has(from)) return false;
  seen.add(from);
  return plan.renameRequests.some(
    ({ from: old, to }) =>
      old === from && (plan.tests.some((test) => test.test_id === to) || wasCarriedOut(plan, to, seen)),
  );
}

export const findRenames = memoize(({ path, content: plan }: SourceFile<Plan>) => {
  const findings: Finding[] = [];
  const problems: Problem[] = [];
  for (const { from, to, line } of uniqueBy(plan.renameRequests, (request) => `${request.from} ${request.to}`)) {
    const entry = plan.tests.find((test) => test.test_id === from);
    if (to === "") {
      problems.push({ file: path, line, message: 'A rename request has the form "rename-request: old-id -> new-id".' });
    } else if (entry && from !== to) {
      const reason = `line ${line} of the plan asks for the id ${to}`;
      findings.push(createFinding({ kind: "rename", to, line }, [suiteTest(plan.feature, entry)], reason, to));
    } else if (!entry && !wasCarriedOut(plan, from)) {
      problems.push({
        file: path,
        line,
        message: `The rename request names "${from}", which is no test of this plan.`,
      });
    }
  }
  return { findings, problems };
});
