import type { Range } from "@/lib/adapters/git/range";
import type { Match } from "@/lib/engines/audit/facts";
import type { Finding } from "@/lib/engines/audit/flags/finding";
import type { Criterion } from "@/lib/formats/compozy/task";
import type { TestPlace } from "@/lib/formats/test-code/place";
import { isServiceError } from "../errors";
import { compareCommits } from "./change/compare";
import { rateMatch, searchTests } from "./facts/choose";
import { gatherAuditFacts } from "./facts/gather";

interface AtHead {
  at: { gitDir: string; head: string };
}

export type Rating = { match: Match } | { refusal: string };

/** A refusal is returned, since an error loses its kind on the way out of a thread. */
function rateChosenTest(choice: AtHead & { criterion: Criterion; place: TestPlace; real: string[] }): Promise<Rating> {
  return rateMatch(choice.at, choice.criterion, choice.place, choice.real).then(
    (match) => ({ match }),
    (error: unknown) => (isServiceError(error) ? { refusal: error.message } : Promise.reject(error)),
  );
}

/** What audits do on the engine thread, whose tasks take one input each. */
export const auditTasks = {
  gatherAuditFacts,
  rateChosenTest,
  flagsWithin: async (range: Range): Promise<Finding[]> => (await compareCommits(range, { approved: [] })).findings,
  searchAuditedTests: ({ at, query }: AtHead & { query: string }): Promise<TestPlace[]> => searchTests(at, query),
};
