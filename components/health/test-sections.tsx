import type { ReactNode } from "react";
import { formatDuration } from "@/lib/formats/figures";
import { fullName } from "@/lib/formats/reports/report";
import { coversAsProse } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import type { ResultTestRow } from "@/lib/services/results/test-rows";
import type { FailureGroup, ResultTestView } from "@/lib/services/results/view-test";
import { LineChart } from "../charts/line-chart";
import { Link } from "../ui/link";
import { Facts, Row, Rows, Section } from "../ui/section";
import { Status } from "../ui/status";
import { Code, NameLink } from "../ui/text";
import { Message, RunLinks } from "./run-parts";
import { Strip } from "./strip";
import { resultTestPath } from "./test-name";

export function TestFacts({ base, test }: { base: string; test: ResultTestView }): ReactNode {
  const { place, file, suite, plan, formerNames } = test;
  const isUnplaced = test.origin === "code" && !place;
  return (
    <Facts
      of={{
        Repository: test.repository,
        File: place ? (
          <Code>
            {place.file}:{place.line}
          </Code>
        ) : file ? (
          <Code>{file}</Code>
        ) : null,
        "In the code": isUnplaced ? (
          <span className="text-muted">
            {test.isUnmatched
              ? "It matches no one test on the default branch"
              : "Not found on the default branch so far"}
          </span>
        ) : null,
        [plan ? "Feature" : "Suite"]: suite.join(" › ") || null,
        Variant: test.variant || null,
        Protects: plan && (
          <Link className="link" href={`${base}/tests/${suite[0]}/${test.title}`}>
            {plan.criteria || coversAsProse(plan.covers)}
          </Link>
        ),
        "Once called":
          formerNames.length === 0
            ? null
            : formerNames.map((former) => (
                <p key={former.id}>{[former.file, fullName(former)].filter(Boolean).join(" › ")}</p>
              )),
      }}
    />
  );
}

export function TestHistory({ base, test }: { base: string; test: ResultTestView }): ReactNode {
  const { strip, runs, failures, flakes, meanMs, durations } = test;
  if (strip.length === 0) return <p className="text-muted">It has no result on this branch in this period.</p>;
  return (
    <div className="rounded-lg border [&_svg]:rounded-b-lg">
      <div className="space-y-2 p-3">
        <p className="tabular-nums">
          {plural(failures, "failure")} in {plural(runs, "run")}
          {flakes > 0 && `, ${flakes} of them on a commit where it also passed`}.{" "}
          <span className="text-muted">The newest is last.</span>
        </p>
        <Strip base={base} marks={strip} />
        {meanMs && <p className="pt-2 tabular-nums">It takes {formatDuration(meanMs)} on average.</p>}
      </div>
      <LineChart
        label="Duration"
        format={formatDuration}
        points={durations.map(({ run, ms }, at) => ({
          at,
          value: ms,
          label: `Run #${run}`,
          href: `${base}/runs/${run}`,
        }))}
      />
    </div>
  );
}

export function FailureGroups({ base, groups }: { base: string; groups: FailureGroup[] }): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Section title="How it fails" lead="Messages that differ only in numbers, ids and times are grouped.">
      <Rows>
        {groups.map(({ signature, message, runs }) => (
          <Row key={signature}>
            <Message heading={signature} text={message} />
            <p className="mt-1 text-xs">
              <span className="mr-2 text-muted">{plural(runs.length, "run")}</span>
              <RunLinks base={base} runs={runs} />
            </p>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

export function Variants({
  base,
  variants,
  query,
}: {
  base: string;
  variants: ResultTestRow[];
  query: string;
}): ReactNode {
  if (variants.length === 0) return null;
  return (
    <Section title="Other variants">
      <Rows>
        {variants.map(({ id, title, variant, strip, health }) => (
          <Row
            key={id}
            end={
              <>
                <Strip marks={strip} /> {health && <Status of={health} />}
              </>
            }
          >
            <NameLink href={resultTestPath(base, id) + query}>{variant || title}</NameLink>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
