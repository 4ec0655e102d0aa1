import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Amendment } from "@/lib/engines/curation/amendment";
import type { Finding, SuiteTest } from "@/lib/engines/curation/finding";
import { isSameTest, testKey } from "@/lib/formats/ids";
import type { CurationEvidence } from "@/lib/services/curation/basis";
import { Badge } from "../ui/badge";
import { Section } from "../ui/section";
import { Grounds } from "./grounds";
import { TestCard } from "./test-card";
import { FeatureLink, TestLink } from "./test-link";
import { Timeline } from "./timeline";

interface EvidenceProps {
  base: string;
  evidence: CurationEvidence;
  amendment?: Amendment;
  /** Whether a refusal keeps this test as it is. */
  isRefused(test: SuiteTest): boolean;
}

const MOST_EVENTS_SHOWN = 12;

function fateOf(
  finding: Finding,
  test: SuiteTest,
  { action = finding.kind, survivor = finding.tests[0], leaveOut = [] }: Amendment,
  isRefused: boolean,
): ReactNode {
  if (finding.tests.length > 1 && isSameTest(test, survivor)) return <Badge tone="good">Survives</Badge>;
  if (isRefused || leaveOut.some((other) => isSameTest(other, test))) return <Badge>Stays</Badge>;
  if (action === "rename" || action === "relink")
    return <Badge tone="accent">{action === "rename" ? "Renamed" : "Relinked"}</Badge>;
  return <Badge tone="bad">{action === "retire_orphan" ? "Retired" : "Merged away"}</Badge>;
}

export function Evidence({ base, evidence: { finding }, amendment = {}, isRefused }: EvidenceProps): ReactNode {
  const { tests } = finding;
  const survivor = tests.find((test) => isSameTest(test, amendment.survivor ?? tests[0])) ?? tests[0];
  const others = tests.filter((test) => test !== survivor);
  const comparedWith = (test: SuiteTest): SuiteTest | undefined =>
    finding.kind !== "dedup" ? undefined : test === survivor ? others[0] : survivor;
  return (
    <>
      <Section title={tests.length > 1 ? "The tests" : "The test"} className="@container">
        <div className={clsx("grid gap-3", tests.length > 1 && "@lg:grid-cols-2")}>
          {[survivor, ...others].map((test) => (
            <TestCard
              key={testKey(test)}
              entry={test.entry}
              against={comparedWith(test)?.entry}
              heading={
                <>
                  <span className="grid gap-0.5">
                    <TestLink base={base} test={test} /> <FeatureLink base={base} id={test.feature} />
                  </span>
                  {fateOf(finding, test, amendment, isRefused(test))}
                </>
              }
            />
          ))}
        </div>
      </Section>
      <Grounds finding={finding} />
    </>
  );
}

export function EvidenceTimeline({ evidence: { finding, timelines } }: Pick<EvidenceProps, "evidence">): ReactNode {
  const entries = finding.tests
    .flatMap((test) =>
      (timelines[testKey(test)] ?? []).map((entry) => ({
        ...entry,
        testId: finding.tests.length > 1 ? test.testId : undefined,
      })),
    )
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .filter(({ type }, index) => index < MOST_EVENTS_SHOWN || type !== "qa_execution_failed");
  return (
    <Section title="History">
      <Timeline entries={entries} />
    </Section>
  );
}
