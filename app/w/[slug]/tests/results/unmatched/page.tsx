import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { MatchRateLine } from "@/components/health/match-rate";
import { ScopeBar } from "@/components/health/scope-bar";
import { Strip } from "@/components/health/strip";
import { TestName } from "@/components/health/test-name";
import { Table } from "@/components/table/table";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import { plural } from "@/lib/formats/text";
import { getMatchRate, listUnmatchedTests } from "@/lib/services/identity/match-rate";
import { inScope } from "@/lib/services/results/scope";
import { getScopeChoices } from "@/lib/services/results/scope-choices";

export const metadata: Metadata = { title: "Unmatched tests" };

export default workspacePage(async ({ ctx, base, query }) => {
  const rate = await getMatchRate(ctx, query.filters);
  const scope = inScope("", query.filters);
  return (
    <Page
      parent={{ label: "Tests", href: `${base}/tests/results${scope}` }}
      title="Unmatched tests"
      lead="These names fit no test on the default branch, or more than one. Winnow keeps their results, and cannot remove them. It helps to give each test a title of its own, and to have the reporter name its file."
      actions={<ScopeBar choices={await getScopeChoices(ctx, query.filters)} />}
    >
      <MatchRateLine rate={rate} />
      <Table
        base={base}
        name="unmatched-tests"
        label="Unmatched tests"
        page={await listUnmatchedTests(ctx, query)}
        idOf={({ id }) => String(id)}
        empty={
          <EmptyState title="Nothing is unmatched">
            No result on this branch, in this period, lacks its test.
          </EmptyState>
        }
        columns={{
          test: { header: "Test", isWide: true, cell: (test) => <TestName base={base} test={test} query={scope} /> },
          history: { header: "Latest runs", cell: ({ strip }) => <Strip marks={strip} /> },
          repository: { header: "Repository", cell: ({ repository }) => repository },
        }}
      />
      {rate && rate.unreadableFiles > 0 && (
        <Section title="Files that did not parse">
          <Rows>
            {rate.problems.map(({ repository, file, line, message }) => (
              <Row key={`${repository} ${file}`} end={<span className="text-muted">{repository}</span>}>
                <Code>{line ? `${file}:${line}` : file}</Code>
                <Aside>{message}</Aside>
              </Row>
            ))}
          </Rows>
          {rate.unreadableFiles > rate.problems.length && (
            <p className="text-muted">And {plural(rate.unreadableFiles - rate.problems.length, "other")}.</p>
          )}
        </Section>
      )}
    </Page>
  );
});
