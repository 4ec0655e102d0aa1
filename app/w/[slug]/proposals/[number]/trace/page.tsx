import type { Metadata } from "next";
import type { ReactNode } from "react";
import { workspacePage } from "@/app/_server/pages";
import { LINE_KINDS, markOfLine } from "@/components/dispatch/line-marks";
import { dispatchPath, linePath, tracePath } from "@/components/dispatch/paths";
import { TraceLineDetail } from "@/components/dispatch/trace-line";
import { handoffPath } from "@/components/harness/handoff/status";
import { timeColumn } from "@/components/table/common-columns";
import { Table } from "@/components/table/table";
import { MarkBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Code, NameLink, Nothing } from "@/components/ui/text";
import { shorten } from "@/lib/formats/text";
import { getTraceHeading, getTraceLine, listTrace } from "@/lib/services/dispatch/tables";

export const metadata: Metadata = { title: "Trace" };

const FILTERS = [{ name: "kind", label: "Kind", any: "Everything", options: LINE_KINDS }];

export default workspacePage<{ number: string }>(async ({ ctx, base, params, query }) => {
  const { number, title, kind } = await getTraceHeading(ctx, params.number);
  const wayBack = (task?: string | null): ReactNode =>
    kind === "task_plan" ? (
      <ButtonLink href={`${dispatchPath(base, number)}${task ? `?${new URLSearchParams({ task })}` : ""}`}>
        Go to {task ?? "the dispatch"}
      </ButtonLink>
    ) : (
      kind === "harness" && <ButtonLink href={handoffPath(base, number)}>Go to the handoff</ButtonLink>
    );
  if (query.filters.line) {
    const line = await getTraceLine(ctx, number, query.filters.line);
    return (
      <Page
        isNarrow
        parent={{ label: `Trace of #${number}`, href: tracePath(base, number) }}
        title={markOfLine(line)[0]}
        lead={title}
        actions={wayBack(line.unit)}
      >
        <TraceLineDetail base={base} line={line} />
      </Page>
    );
  }
  const fixedFilters = { proposal: String(number) };
  return (
    <Page
      title="Trace"
      parent={{ label: `Proposal #${number}`, href: `${base}/proposals/${number}` }}
      lead={title}
      actions={wayBack()}
    >
      <Table
        base={base}
        name="trace"
        label="Trace"
        fixedFilters={fixedFilters}
        page={await listTrace(ctx, { ...query, filters: { ...query.filters, ...fixedFilters } })}
        idOf={({ id }) => String(id)}
        filters={FILTERS}
        empty={
          <EmptyState title="Nothing has been dispatched">
            Once this proposal's work goes to an agent command, its settings, scores, gates and phases stay here for
            good.
          </EmptyState>
        }
        columns={{
          kind: { header: "Step", isSortable: true, cell: (line) => <MarkBadge mark={markOfLine(line)} /> },
          unit: { header: "Task", isSortable: true, cell: ({ unit }) => (unit ? <Code>{unit}</Code> : <Nothing />) },
          summary: {
            header: "What",
            isWide: true,
            cell: (line) => (
              <NameLink className="font-normal" href={linePath(base, number, line.id)}>
                {shorten(line.summary.split("\n", 1)[0] ?? "", 200) || markOfLine(line)[0]}
              </NameLink>
            ),
          },
          actor: { header: "Who", isSortable: true, cell: ({ actor }) => actor },
          at: timeColumn("When", "at"),
        }}
      />
    </Page>
  );
});
