import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Stat } from "@/components/charts/stat";
import { StartPass } from "@/components/curation/start-pass";
import { ActivityFeed } from "@/components/overview/activity-feed";
import { CandidateKinds } from "@/components/overview/kinds";
import { ToDo } from "@/components/overview/to-do";
import { ScanNotices } from "@/components/shell/notices";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { listActivity } from "@/lib/services/activity/read";
import { readTableQuery } from "@/lib/services/table";
import { getOverview, getPulse } from "@/lib/services/workspaces/overview";

export const metadata: Metadata = { title: "Overview" };

export default workspacePage(async ({ ctx, base }) => {
  const [{ hasSpecs, scan, counts }, overview] = [await getPulse(ctx), await getOverview(ctx)];
  if (!hasSpecs || !scan.last) {
    return (
      <Page title="Overview">
        <ScanNotices base={base} />
        {hasSpecs ? (
          <EmptyState title={scan.progress ? "Scanning for the first time…" : "Not scanned yet"}>
            {scan.progress ? "This page fills in by itself." : "Start a scan from the sidebar."}
          </EmptyState>
        ) : (
          <EmptyState
            title="There are no test plans to curate"
            action={<ButtonLink href={`${base}/settings`}>Open Settings</ButtonLink>}
          >
            Add the specs repository that holds them.
          </EmptyState>
        )}
      </Page>
    );
  }
  const activity = await listActivity(ctx, { ...readTableQuery({}), pageSize: 5 });
  const pointsOf = (figure: "tests" | "candidates" | "uncoveredCriteria") =>
    overview.trend.map((point) => ({ at: point.at, value: point[figure] }));
  const size = [
    plural(scan.last.plans, "plan"),
    plural(overview.criteria, "criterion", "criteria"),
    plural(overview.openRegressions, "open regression"),
  ].join(" · ");
  const needsPassword = ctx.actor.type === "user" && !ctx.actor.hasPassword && !ctx.actor.hasProvider;

  return (
    <Page
      title="Overview"
      lead={ctx.workspace.isDemo ? `A demo of an invented product, on real git repositories. ${size}` : size}
      actions={<StartPass base={base} grant={ctx.grant} />}
    >
      <ScanNotices base={base} />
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
        <ToDo base={base} overview={overview} problems={scan.last.problems} canDraft={!denial(ctx.grant, "draft")} />
      </Section>
      <Section title="The suite">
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
              {counts.refused} refused
            </Link>
          }
        >
          <CandidateKinds base={base} kinds={overview.candidatesByKind} />
        </Section>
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
      </div>
    </Page>
  );
});
