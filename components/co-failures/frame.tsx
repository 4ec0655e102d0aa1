import type { ReactNode } from "react";
import { formatShare } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { type Filters, inCoFailureScope } from "@/lib/services/co-failures/find";
import type { CoFailureSummary } from "@/lib/services/co-failures/summary";
import { NoResults } from "../health/no-results";
import { RunLinks } from "../health/run-parts";
import { ScopeBar } from "../health/scope-bar";
import { Callout } from "../ui/callout";
import { EmptyState } from "../ui/empty-state";
import { Page } from "../ui/page";
import { Tabs } from "../ui/tabs";
import { OutageSwitch } from "./outage-switch";

interface TabsProps {
  base: string;
  filters: Filters;
  current: "Clusters" | "Pairs" | "In plans";
  hasPlanPairs: boolean;
}

export function CoFailureTabs({ base, filters, current, hasPlanPairs }: TabsProps): ReactNode {
  const tabs = {
    Clusters: inCoFailureScope(`${base}/co-failures/clusters`, filters),
    Pairs: inCoFailureScope(`${base}/co-failures/pairs`, filters),
    ...(hasPlanPairs && { "In plans": `${base}/co-failures` }),
  };
  return <Tabs label="Co-failures" current={current} tabs={tabs} />;
}

function Findings({ base, summary }: { base: string; summary: CoFailureSummary }): ReactNode {
  const { rule, failingRuns, outages, pairs, tests, clusters, testsNotCompared } = summary;
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-6 gap-y-2">
        <p>
          <strong className="font-semibold">{plural(pairs, "pair")}</strong>
          {pairs > 0 && ` among ${plural(tests, "test")}, in ${plural(clusters, "cluster")},`} from the latest{" "}
          {plural(failingRuns, "failing run")}.
        </p>
        <OutageSwitch />
      </div>
      {outages.length > 0 && (
        <p className="text-muted text-xs">
          {plural(outages.length, "outage")}, in which most tests failed, {outages.length === 1 ? "is" : "are"}{" "}
          {rule.includesOutages ? "included" : "left out"}: <RunLinks base={base} runs={outages} />
        </p>
      )}
      {testsNotCompared > 0 && (
        <Callout tone="warn" title="Some pairs may be missing">
          So many tests fail so often that {plural(testsNotCompared, "test")} could be compared only with those that
          failed in exactly the same runs. Choose a shorter period{rule.includesOutages && ", or leave outages out"}.
        </Callout>
      )}
    </div>
  );
}

interface FrameProps extends Omit<TabsProps, "hasPlanPairs"> {
  summary: CoFailureSummary;
  /** Shown only if there are pairs. */
  children: ReactNode;
}

/** What the tabs about results have in common. */
export function CoFailureFrame({ summary, children, ...tabs }: FrameProps): ReactNode {
  const { choices, rule, pairs, hasPlanPairs } = summary;
  const lead = `Two tests are a pair when they failed together at least ${plural(rule.cofailure_min_joint, "time")}, and in ${formatShare(rule.cofailure_min_ratio)} of each one's failures.`;
  return (
    <Page title="Co-failures" lead={lead} actions={<ScopeBar choices={choices} />}>
      <CoFailureTabs {...tabs} hasPlanPairs={hasPlanPairs} />
      {choices.runs === 0 ? (
        <NoResults base={tabs.base} path={`/co-failures/${tabs.current.toLowerCase()}`} choices={choices} />
      ) : (
        <>
          <Findings base={tabs.base} summary={summary} />
          {pairs > 0 ? (
            children
          ) : (
            <EmptyState title="No two tests keep failing together">
              A longer period, or every branch, has more failing runs to go by.
            </EmptyState>
          )}
        </>
      )}
    </Page>
  );
}
