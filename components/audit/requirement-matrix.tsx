import type { ReactNode } from "react";
import type { JudgedRow, JudgedTask } from "@/lib/engines/audit/judgement";
import type { Criterion } from "@/lib/formats/compozy/task";
import { fileNameOf } from "@/lib/formats/file-paths";
import { originOf, requirementMatrix } from "@/lib/services/audit/matrices";
import { CodeLines } from "../harness/review/code-lines";
import { type Column, Table } from "../table/table";
import { ActionButton } from "../ui/action-button";
import { EmptyState } from "../ui/empty-state";
import { InlineCode } from "../ui/inline-code";
import { Section } from "../ui/section";
import { Aside } from "../ui/text";
import type { AuditActions } from "./actions";
import { MatchEditor } from "./match-editor";
import type { AuditScreen } from "./screen";
import { Guess, Verdict, verdictOptions } from "./verdicts";

const SECTIONS: Record<Criterion["section"], string> = {
  requirements: "Requirement",
  success: "Success criterion",
  tests: "Test asked for",
  spec: "From the spec",
};

const ORIGINS: Record<ReturnType<typeof originOf>, string> = {
  inferred: "Inferred",
  named: "By id or name",
  confirmed: "Set by a reviewer",
  runs: "Answered by the runs",
  none: "No test found",
};

function Evidence({ row }: { row: JudgedRow }): ReactNode {
  const { match, reason, confirmedBy } = row;
  return (
    <div className="wrap-anywhere space-y-0.5 whitespace-normal sm:w-72 xl:w-104">
      {match && (
        <details>
          <summary className="font-medium hover:text-accent">
            {match.test.title}
            <Aside>
              {match.test.file}:{match.test.line} · {match.layer}{" "}
              {originOf(row) === "inferred" && <Guess why="Matched by its words">inferred</Guess>}
              {confirmedBy && `· confirmed by ${confirmedBy}`}
            </Aside>
          </summary>
          <div className="my-1 rounded-md border bg-panel">
            <CodeLines source={match.source} />
          </div>
        </details>
      )}
      <p className={match ? "text-muted text-xs" : "text-muted"}>
        <InlineCode text={reason} />
      </p>
    </div>
  );
}

function editColumn(actions: AuditActions): Column<JudgedRow> {
  const cell = (row: JudgedRow): ReactNode => (
    <div className="flex items-start justify-end gap-1.5">
      {row.match && originOf(row) === "inferred" && (
        <ActionButton reportsInDialog action={actions.match.bind(null, row.key, row.match.test)}>
          Confirm
        </ActionButton>
      )}
      {row.confirmedBy && (
        <ActionButton reportsInDialog variant="quiet" action={actions.unmatch.bind(null, row.key)}>
          Undo
        </ActionButton>
      )}
      <MatchEditor
        criterion={row.criterion.text}
        match={row.match}
        runnersUp={row.runnersUp}
        choose={actions.match.bind(null, row.key)}
        search={actions.searchTests.bind(null, row.key)}
      />
    </div>
  );
  return { header: "Match", isNumeric: true, cell };
}

export async function RequirementMatrix(props: AuditScreen & { judged: JudgedTask }): Promise<ReactNode> {
  const { base, number, query, judged, actions } = props;
  const verdicts = verdictOptions("missing", "weak", "unanswered", "covers");
  return (
    <Section title="Requirements and their tests">
      <Table
        base={base}
        name="audit-requirements"
        label="Requirements"
        fixedFilters={{ audit: String(number) }}
        page={await requirementMatrix(judged, query)}
        idOf={({ key }) => key}
        empty={
          <EmptyState title="The task states no criterion">
            Winnow reads the bullets in its requirements, Success Criteria and Tests.
          </EmptyState>
        }
        filters={[
          { name: "verdict", label: "Coverage", any: "Any coverage", options: verdicts },
          { name: "origin", label: "Matched", any: "Any match", options: ORIGINS },
        ]}
        columns={{
          criterion: {
            header: "Criterion",
            isWide: true,
            cell: ({ criterion: { text, section, file, line } }) => (
              <>
                <InlineCode text={text} />
                <Aside>
                  {SECTIONS[section]} · {fileNameOf(file)}:{line}
                </Aside>
              </>
            ),
          },
          verdict: {
            header: "Coverage",
            isSortable: true,
            cell: (row) => <Verdict of={row.verdict ?? "unanswered"} />,
          },
          test: { header: "Evidence", cell: (row) => <Evidence row={row} /> },
          ...(actions && { edit: editColumn(actions) }),
        }}
      />
    </Section>
  );
}
