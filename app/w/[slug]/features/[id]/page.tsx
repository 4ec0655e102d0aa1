import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { TestLink } from "@/components/curation/test-link";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { Row, Rows, Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { Aside } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { testKey } from "@/lib/formats/ids";
import { coversAsProse } from "@/lib/formats/sentence";
import { getFeature } from "@/lib/services/suite/features";
import { listProblems } from "@/lib/services/suite/problems";
import { listTests } from "@/lib/services/suite/tests";
import { readTableQuery } from "@/lib/services/table";

export const metadata: Metadata = { title: "Feature" };

export default workspacePage<{ id: string }>(async ({ ctx, base, params }) => {
  const { id, title, criteria, struckCriteria, openRegressions } = await getFeature(ctx, params.id);
  const tests = await listTests(ctx, readTableQuery({ feature: id }));
  const problems = await listProblems(ctx, readTableQuery({ q: id }));
  return (
    <Page isNarrow parent={{ label: "Features", href: `${base}/features` }} title={title || id} lead={title && id}>
      {problems.rows.map(({ file, line, message }) => (
        <Callout key={`${file} ${line} ${message}`} tone="warn" title={`${file}, line ${line}`}>
          {message}
        </Callout>
      ))}
      {openRegressions.map(({ testId, filedAt, task, line }) => (
        <Callout key={`${line} ${testId}`} tone="bad" title="Open regression">
          <p>
            <TestLink base={base} test={{ feature: id, testId }} />, filed <Time of={filedAt} /> on {task}. The test
            cannot be removed or renamed until it is resolved.
          </p>
        </Callout>
      ))}
      <Section title="Acceptance criteria" lead={criteria.length === 0 && "None is defined."}>
        {criteria.length + struckCriteria.length > 0 && (
          <Rows>
            {criteria.map((criterion) => (
              <Row key={criterion.id} end={criterion.tests.length === 0 && <Badge tone="warn">No test</Badge>}>
                <p>
                  <span className="mr-1 font-semibold">{criterion.id}</span> {criterion.text}
                </p>
                <p className="flex flex-wrap gap-x-4 text-muted">
                  {criterion.tests.map((test) => (
                    <span key={testKey(test)}>
                      <TestLink base={base} test={test} />
                    </span>
                  ))}
                </p>
              </Row>
            ))}
            {struckCriteria.map((criterion) => (
              <Row key={`struck ${criterion.id}`} end={<Badge>Removed</Badge>}>
                <del className="text-muted">
                  {criterion.id} {criterion.text}
                </del>
              </Row>
            ))}
          </Rows>
        )}
      </Section>
      <Section title="Tests in its plan" lead={tests.total === 0 && "It has no plan that can be read."}>
        {tests.total > 0 && (
          <Rows>
            {tests.rows.map(({ testId, covers, state }) => (
              <Row key={testId} end={<Status of={state} />}>
                <TestLink base={base} test={{ feature: id, testId }} />
                <Aside>{coversAsProse(covers)}</Aside>
              </Row>
            ))}
          </Rows>
        )}
        {tests.total > tests.rows.length && (
          <ButtonLink href={`${base}/tests?q=${id}`}>See all {tests.total}</ButtonLink>
        )}
      </Section>
    </Page>
  );
});
