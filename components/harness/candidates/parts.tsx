import type { ReactNode } from "react";
import { formatDuration } from "@/lib/formats/figures";
import { fileNameOf } from "@/lib/formats/file-paths";
import { type FindingRow, findingPath, labelOf, subjectOf } from "@/lib/services/harness/scan/row";
import { Link } from "../../ui/link";
import { Row, Rows, Section } from "../../ui/section";
import { Status } from "../../ui/status";
import { Aside, NameLink } from "../../ui/text";
import { Reason } from "./reason";

export const formatSaving = (ms: number): string => (ms < 1 ? "<1 ms" : formatDuration(ms));

export function TimeSaved({ finding: { savedMs } }: { finding: FindingRow }): ReactNode {
  if (savedMs) return formatSaving(savedMs);
  return <span className="text-muted">{savedMs === null ? "Not timed" : "None"}</span>;
}

export const planPath = (base: string, number: number, { fingerprint }: FindingRow): string =>
  `${base}/proposals/${number}?item=${fingerprint}`;

function InPlans({ base, finding }: { base: string; finding: FindingRow }): ReactNode {
  return finding.plans.map((number) => (
    <Link key={number} className="link block text-xs" href={planPath(base, number, finding)}>
      In plan #{number}
    </Link>
  ));
}

export function Subject({
  base,
  finding,
  repository,
}: {
  base: string;
  finding: FindingRow;
  repository?: string;
}): ReactNode {
  const [{ file, line }] = finding.tests;
  return (
    <div className="wrap-anywhere whitespace-normal sm:w-56 xl:w-72">
      <NameLink href={base + findingPath(finding)}>{subjectOf(finding)}</NameLink>
      <Aside>
        <span title={file}>
          {repository && `${repository} · `}
          {fileNameOf(file)}:{line}
        </span>
      </Aside>
      <InPlans base={base} finding={finding} />
    </div>
  );
}

/** On a test's own page. */
export function TestFindings({ base, findings }: { base: string; findings: FindingRow[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Section title="Found in its code">
      <Rows>
        {findings.map((finding) => (
          <Row key={finding.id} end={<Status of={finding.status} />}>
            <NameLink href={base + findingPath(finding)}>{labelOf(finding)}</NameLink>
            <Aside>
              <Reason text={finding.refusal?.reason ?? finding.reason} />
            </Aside>
            <InPlans base={base} finding={finding} />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
