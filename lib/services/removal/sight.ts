import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { Sighting } from "@/lib/engines/removal/evidence";
import type { TestIdentity } from "@/lib/engines/review/test-change";
import type { Commits } from "../scan/commit-snapshot";
import type { FilesBasis } from "./basis";
import { sightInCode } from "./in-code";
import { sightInPlans } from "./in-plans";

interface SightQuery {
  commits: Commits;
  target: CommitRef;
  /** All of one origin. */
  tests: TestIdentity[];
}

/** Runs on the engine thread. */
export async function sightTests({
  commits,
  target,
  tests,
}: SightQuery): Promise<{ sightings: Sighting[]; files: FilesBasis }> {
  if (tests[0]?.origin === "plan") {
    const { sightings, basis } = await sightInPlans(commits, tests);
    return { sightings, files: { ...basis, origin: "plan" } };
  }
  const { sightings, basis } = await sightInCode(target, tests);
  return { sightings, files: { ...basis, origin: "code" } };
}
