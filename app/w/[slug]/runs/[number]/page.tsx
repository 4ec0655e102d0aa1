import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Receipt } from "@/components/health/receipt";
import { describeRun, Message, RunLinks } from "@/components/health/run-parts";
import { TestName } from "@/components/health/test-name";
import { Table } from "@/components/table/table";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Facts, Row, Rows, Section } from "@/components/ui/section";
import { Status, statusOptions } from "@/components/ui/status";
import { Code, Nothing } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { denial } from "@/lib/engines/review/permissions";
import { formatDuration } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { getRun, listRunResults } from "@/lib/services/results/view-run";
import { deleteRunAction } from "../actions";

export const metadata: Metadata = { title: "Run" };

const SOURCES: Record<string, string> = {
  upload: "Uploaded",
  github: "Pulled from GitHub Actions",
  csv: "Imported history",
  events: "Execution events in the logs",
};

const DELETING = {
  title: "Delete this run?",
  consequence:
    "Its results and receipts go for good, and stop counting as evidence. The activity records that you deleted it.",
};

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params, query }) => {
  const run = await getRun(ctx, params.number, query.filters.receipts === "all");
  const fixedFilters = { run: String(run.number) };
  const counts = Object.entries({
    passed: run.passed,
    "passed on a retry": run.flaky,
    failed: run.failed,
    skipped: run.skipped,
  });
  const actions = (
    <>
      {run.url && (
        <a className={buttonClass()} href={run.url} rel="noreferrer">
          Open in CI
        </a>
      )}
      <ButtonLink href={`${base}/runs?until=${run.number}`}>History up to here</ButtonLink>
      {!denial(ctx.grant, "administer") && (
        <ActionButton action={deleteRunAction.bind(null, slug, run.number)} confirm={DELETING}>
          Delete run
        </ActionButton>
      )}
    </>
  );
  return (
    <Page
      parent={{ label: "Runs", href: `${base}/runs` }}
      title={`Run #${run.number}`}
      badge={<Status of={run.state} />}
      lead={describeRun(run)}
      actions={actions}
    >
      <Facts
        of={{
          Results:
            counts
              .flatMap(([label, count]) => (count > 0 ? `${count.toLocaleString("en")} ${label}` : []))
              .join(", ") || "None",
          Duration: run.durationMs ? formatDuration(run.durationMs) : null,
          Started: <Time of={run.startedAt} />,
          Commit: run.commit ? (
            <Code>
              {run.repository}@{run.commit}
            </Code>
          ) : (
            "Not given"
          ),
          "Same commit":
            run.siblings.length > 0 ? <RunLinks base={base} runs={run.siblings.map(({ number }) => number)} /> : null,
          Source: SOURCES[run.source],
        }}
      />
      {run.suiteErrors.length > 0 && (
        <Callout tone="bad" title="Something failed outside any test, so this run is not green">
          {run.suiteErrors.map((error) => (
            <Message key={error} text={error} />
          ))}
        </Callout>
      )}
      <Table
        base={base}
        name="run-results"
        label="Results"
        fixedFilters={fixedFilters}
        page={await listRunResults(ctx, { ...query, filters: { ...query.filters, ...fixedFilters } })}
        idOf={({ id }) => String(id)}
        filters={[
          {
            name: "outcome",
            label: "Outcome",
            any: "Any outcome",
            options: statusOptions("failed", "flaky", "skipped", "passed"),
          },
        ]}
        empty={<EmptyState title="This run has no test results">The receipts say what its files held.</EmptyState>}
        columns={{
          test: {
            header: "Test",
            isSortable: true,
            isWide: true,
            cell: (result) => (
              <>
                <TestName base={base} test={result} />
                {result.message && <Message text={result.message} />}
              </>
            ),
          },
          duration: {
            header: "Time",
            isSortable: true,
            isNumeric: true,
            cell: ({ durationMs }) => (durationMs === null ? <Nothing /> : formatDuration(durationMs)),
          },
          outcome: { header: "Outcome", isSortable: true, cell: ({ outcome }) => <Status of={outcome} /> },
        }}
      />
      {run.receipts.length > 0 && (
        <Section title="Receipts">
          <Rows>
            {run.receipts.map(({ id, fileName, summary, uploadedBy, createdAt }) => (
              <Row
                key={id}
                end={
                  <span className="text-muted text-xs">
                    {uploadedBy}, <Time of={createdAt} />
                  </span>
                }
              >
                <Receipt fileName={fileName} summary={summary} />
              </Row>
            ))}
          </Rows>
          {run.receiptCount > run.receipts.length && (
            <ButtonLink href={`${base}/runs/${run.number}?receipts=all`} scroll={false}>
              Show all {plural(run.receiptCount, "receipt")}
            </ButtonLink>
          )}
        </Section>
      )}
    </Page>
  );
});
