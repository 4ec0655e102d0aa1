import type { ReactNode } from "react";
import type { ScenarioResult } from "@/lib/engines/verification/model";
import { issuesOf } from "@/lib/engines/verification/verdict";
import type { Scenario } from "@/lib/formats/verification/model";
import { InlineCode } from "../ui/inline-code";
import { Facts, Section } from "../ui/section";
import { Tabs } from "../ui/tabs";
import { Evidence, EvidenceLinks, type OpenEvidence } from "./evidence";
import { Issues } from "./issues";
import { CATEGORY_NAMES, MAIN_PATH, PRIORITY_NAMES, RESULT_MARKS, roundName, SCENARIO_SOURCES } from "./marks";
import { cyclePath } from "./paths";
import type { CycleScreen } from "./screen";
import { Steps } from "./steps";

interface ScenarioViewProps extends CycleScreen {
  scenario: Scenario;
  result: ScenarioResult | null;
  /** The first few of the result's files. */
  opened: OpenEvidence[];
}

const tabOf = ({ round, status }: ScenarioResult): string =>
  `${roundName(round)}: ${RESULT_MARKS[status][0].toLowerCase()}`;

export function ScenarioView({ scenario, result, opened, ...screen }: ScenarioViewProps): ReactNode {
  const { base, number, state } = screen;
  const { id, category, priority, source, actor, preconditions, expected, whyNeeded, steps, probe } = scenario;
  const results = state.results.filter((each) => each.scenario.id === id);
  const tabs = results.map((each) => [
    tabOf(each),
    cyclePath(base, number, { scenario: id, round: String(each.round) }),
  ]);
  const alone = { ...state, results: result ? [result] : [], baseline: [], issues: [], fixes: [], exit: null };
  const issues = issuesOf(alone);
  const unopened = result?.evidence.filter(({ path }) => !opened.some((file) => file.path === path)) ?? [];
  return (
    <>
      {result && results.length > 1 && <Tabs label="Rounds" tabs={Object.fromEntries(tabs)} current={tabOf(result)} />}
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <div className="space-y-6">
          <Facts
            of={{
              Expected: expected ? <InlineCode text={expected} /> : null,
              Actual: result ? <InlineCode text={result.actual} /> : "It has not run.",
              "Why needed": whyNeeded || null,
              Category: category ? CATEGORY_NAMES[category] : MAIN_PATH,
              Priority: PRIORITY_NAMES[priority],
              Source: SCENARIO_SOURCES[source],
              Actor: actor || null,
              Preconditions: preconditions || null,
            }}
          />
          <Section title="Steps" lead={probe && "Those of the good path. The evidence shows what was sent instead."}>
            <Steps steps={steps} varied={probe?.step} />
          </Section>
        </div>
        <div className="space-y-6">
          {issues.length > 0 && (
            <Section title="Issues">
              <Issues {...screen} issues={issues} within={id} />
            </Section>
          )}
          {!!result?.evidence.length && (
            <Section title="Evidence">
              {opened.map((file) => (
                <Evidence key={file.path} {...screen} file={file} />
              ))}
              {unopened.length > 0 && <EvidenceLinks {...screen} files={unopened} />}
            </Section>
          )}
        </div>
      </div>
    </>
  );
}
