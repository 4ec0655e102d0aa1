import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { CandidateRows } from "@/components/curation/candidate-columns";
import { TestCard } from "@/components/curation/test-card";
import { Timeline } from "@/components/curation/timeline";
import { Strip } from "@/components/health/strip";
import { resultTestPath } from "@/components/health/test-name";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Facts, Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { Code } from "@/components/ui/text";
import { plural } from "@/lib/formats/text";
import { findPlanTestResults } from "@/lib/services/results/view-test";
import { candidatesOfTest } from "@/lib/services/suite/candidates";
import { getTest } from "@/lib/services/suite/tests";

export const metadata: Metadata = { title: "Test" };

export default workspacePage<{ feature: string; id: string }>(async ({ ctx, base, params }) => {
  const test = await getTest(ctx, params.feature, params.id);
  const candidates = await candidatesOfTest(ctx, { feature: test.featureId, testId: test.testId });
  const results = await findPlanTestResults(ctx, test.featureId, test.testId);
  return (
    <Page
      isNarrow
      parent={{ label: "Tests", href: `${base}/tests` }}
      title={test.testId}
      badge={
        <>
          <Status of={test.state} />
          {test.isProtected && <Status of="protected" />}
        </>
      }
    >
      <Facts
        of={{
          Feature: (
            <Link className="link" href={`${base}/features/${test.featureId}`}>
              {test.featureId} {test.featureTitle}
            </Link>
          ),
          Protects: test.criteria || "No criterion that is defined",
          Tier: test.tier,
          Components: test.entry.components?.join(", "),
          Results: results && (
            <Link className="link flex flex-wrap items-center gap-3" href={resultTestPath(base, results.id)}>
              {plural(results.failures, "failure")} in {plural(results.runs, "run")} <Strip marks={results.strip} />
            </Link>
          ),
          Plan: (
            <Code>
              {test.planPath}:{test.line}
            </Code>
          ),
        }}
      />
      <div className="grid">
        <TestCard entry={test.entry} />
      </div>
      {candidates.length > 0 && (
        <Section title="Candidates">
          <CandidateRows base={base} candidates={candidates} />
        </Section>
      )}
      <Section title="History">
        <Timeline entries={test.timeline} />
      </Section>
    </Page>
  );
});
