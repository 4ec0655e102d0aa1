import type { ReactNode } from "react";
import type { FlakeEvidence } from "@/lib/engines/health/suspects";
import { shortCommit } from "@/lib/formats/ids";
import { RunLinks } from "../health/run-parts";
import { Aside, Code } from "../ui/text";

const MOST_RUNS = 2;

export function FlakeEvidenceLine({ base, evidence }: { base: string; evidence: FlakeEvidence }): ReactNode {
  const { commit, failedIn, passedIn } = evidence;
  const isRetry = failedIn.join() === passedIn.join();
  const links = (runs: number[]): ReactNode => <RunLinks base={base} runs={runs.slice(-MOST_RUNS)} />;
  return (
    <>
      {commit && <Code>{shortCommit(commit)}</Code>}
      <Aside>
        {isRetry ? (
          <>passed on a retry in {links(failedIn)}</>
        ) : (
          <>
            failed {links(failedIn)}, passed {links(passedIn)}
          </>
        )}
      </Aside>
    </>
  );
}
