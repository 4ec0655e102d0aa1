import type { ReactNode } from "react";
import type { Overview } from "@/lib/services/workspaces/overview";
import { Stat } from "../charts/stat";
import { TestLink } from "../curation/test-link";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Time } from "../ui/time";
import { CandidateKinds } from "./kinds";

const MOST_REGRESSIONS_SHOWN = 5;

/** The overview's part on test plans. */
export function Plans({ base, overview, refused }: { base: string; overview: Overview; refused: number }): ReactNode {
  const { trend, openRegressions, candidatesByKind } = overview;
  const pointsOf = (figure: "tests" | "candidates" | "uncoveredCriteria") =>
    trend.map((point) => ({ at: point.at, value: point[figure] }));
  return (
    <>
      <Section title="The plans">
        <div className="grid gap-3 sm:grid-cols-3">
          <Stat label="Tests" href={`${base}/tests`} points={pointsOf("tests")} />
          <Stat label="Candidates" href={`${base}/candidates`} points={pointsOf("candidates")} />
          <Stat
            label="Criteria with no test"
            href={`${base}/features?show=uncovered`}
            points={pointsOf("uncoveredCriteria")}
          />
        </div>
      </Section>
      <div className="grid gap-x-10 gap-y-6 lg:grid-cols-2">
        <Section
          title="What could go"
          action={
            <Link className="link" href={`${base}/refused`}>
              {refused} refused
            </Link>
          }
        >
          <CandidateKinds base={base} kinds={candidatesByKind} />
        </Section>
        <Section
          title="Open regressions"
          action={
            openRegressions.length > 0 && (
              <Link className="link" href={`${base}/features?show=regressions`}>
                All {openRegressions.length}
              </Link>
            )
          }
        >
          {openRegressions.length === 0 && <p className="text-muted">None is open.</p>}
          <ol className="space-y-2">
            {openRegressions.slice(0, MOST_REGRESSIONS_SHOWN).map((regression) => (
              <li key={Object.values(regression).join()} className="flex justify-between gap-3">
                <span className="min-w-0 truncate">
                  <TestLink base={base} test={regression} />
                </span>
                <span className="shrink-0 text-muted text-xs leading-5">
                  filed <Time of={regression.filedAt} />
                </span>
              </li>
            ))}
          </ol>
        </Section>
      </div>
    </>
  );
}
