import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { StartPass } from "@/components/curation/start-pass";
import { CodeScanNotices, StartPlan } from "@/components/harness/candidates/frame";
import { NoResults } from "@/components/health/no-results";
import { ScopeBar } from "@/components/health/scope-bar";
import { Standouts } from "@/components/health/standouts";
import { TrendCards } from "@/components/health/trend-cards";
import { ActivityFeed } from "@/components/overview/activity-feed";
import { Plans } from "@/components/overview/plans";
import { ToDo } from "@/components/overview/to-do";
import { ScanNotices } from "@/components/shell/notices";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { listActivity } from "@/lib/services/activity/read";
import { getStandouts, getTrends } from "@/lib/services/results/health-summary";
import { getScopeChoices } from "@/lib/services/results/scope-choices";
import { readTableQuery } from "@/lib/services/table";
import { getOverview } from "@/lib/services/workspaces/overview";
import { getPulse } from "@/lib/services/workspaces/pulse";

export const metadata: Metadata = { title: "Overview" };

export default workspacePage(async ({ ctx, base, query: { filters } }) => {
  const [{ hasSpecs, hasCode, scan, counts, inCode }, overview] = [await getPulse(ctx), await getOverview(ctx)];
  if (hasSpecs && !scan.last) {
    return (
      <Page title="Overview">
        <ScanNotices base={base} />
        <EmptyState title={scan.progress ? "Scanning for the first time…" : "Not scanned yet"}>
          {scan.progress ? "This page fills in by itself." : "Start a scan from the sidebar."}
        </EmptyState>
      </Page>
    );
  }
  const choices = await getScopeChoices(ctx, filters);
  const activity = await listActivity(ctx, { ...readTableQuery({}), pageSize: 5 });
  const { tests, files } = overview.testCode;
  const lead = [
    ctx.workspace.isDemo && "This is a demo of an invented product, on real git repositories.",
    hasSpecs &&
      `${ctx.workspace.name} has ${plural(scan.last?.plans ?? 0, "test plan")} and ${plural(overview.criteria, "criterion", "criteria")}.`,
    !hasSpecs && files > 0 && `Winnow has read ${plural(tests, "test")} in ${plural(files, "file")}.`,
  ];
  const needsPassword = ctx.actor.type === "user" && !ctx.actor.hasPassword && !ctx.actor.hasProvider;

  return (
    <Page
      title="Overview"
      lead={lead.filter(Boolean).join(" ")}
      actions={
        hasSpecs ? (
          <StartPass base={base} grant={ctx.grant} />
        ) : (
          hasCode && <StartPlan isPrimary base={base} grant={ctx.grant} />
        )
      }
    >
      <ScanNotices base={base} />
      <CodeScanNotices base={base} scan={{ ...overview.testCode, unreadFiles: 0 }} />
      {needsPassword && (
        <Callout tone="accent">
          <p>
            You came in by a link that works once.{" "}
            <Link className="link" href="/account">
              Set a password
            </Link>{" "}
            to sign in again.
          </p>
        </Callout>
      )}
      <Section title="Needs you">
        <ToDo
          base={base}
          overview={overview}
          problems={scan.last?.problems ?? 0}
          canDraft={!denial(ctx.grant, "draft")}
        />
      </Section>
      <Section title="Suite health" action={<ScopeBar choices={choices} />}>
        {choices.runs > 0 ? (
          <TrendCards base={base} trends={await getTrends(ctx, filters)} filters={filters} />
        ) : (
          <NoResults base={base} path="" choices={choices} />
        )}
      </Section>
      {choices.runs > 0 && <Standouts base={base} standouts={await getStandouts(ctx, filters)} filters={filters} />}
      {hasSpecs && <Plans base={base} overview={overview} refused={counts.refused - inCode.refused} />}
      <Section
        title="Lately"
        action={
          <Link className="link" href={`${base}/activity`}>
            All activity
          </Link>
        }
      >
        <ActivityFeed base={base} entries={activity.rows} />
      </Section>
    </Page>
  );
});
