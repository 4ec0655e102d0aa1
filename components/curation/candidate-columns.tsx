import type { ReactNode } from "react";
import { unique } from "@/lib/engines/collections";
import { KIND_LABELS } from "@/lib/engines/curation/labels";
import { sentence } from "@/lib/formats/sentence";
import type { CandidateRow } from "@/lib/services/suite/candidates";
import { PlainReason } from "../review/plain-reason";
import type { Column } from "../table/table";
import type { Filter } from "../table/toolbar";
import { Row, Rows } from "../ui/section";
import { Status } from "../ui/status";
import { Aside, NameLink } from "../ui/text";
import { FeatureLink } from "./test-link";

export const KIND_FILTER: Filter = { name: "kind", label: "Kind", any: "Any kind", options: KIND_LABELS };

export function candidateColumns(base: string): Record<"test" | "kind" | "feature", Column<CandidateRow>> {
  return {
    test: {
      header: "Test",
      isSortable: true,
      cell: ({ key, subjects, keep }) => (
        <span className="font-mono text-xs leading-5">
          <NameLink href={`${base}/candidates/${key}`}>
            {subjects[0]?.testId}
            {subjects.length > 1 && ` and ${subjects.length - 1} more`}
          </NameLink>
          {keep && <Aside>→ {keep.testId}</Aside>}
        </span>
      ),
    },
    kind: {
      header: "Kind",
      isSortable: true,
      cell: ({ kind }) => (
        <>
          {KIND_LABELS[kind]}
          <Aside>{kind}</Aside>
        </>
      ),
    },
    feature: {
      header: "Feature",
      isSortable: true,
      cell: ({ subjects, keep }) => (
        <span className="grid pt-0.5">
          {unique([...subjects, keep ?? []].flat().map(({ feature }) => feature))
            .slice(0, 3)
            .map((id) => (
              <FeatureLink key={id} base={base} id={id} />
            ))}
        </span>
      ),
    },
  };
}

export function CandidateRows({ base, candidates }: { base: string; candidates: CandidateRow[] }): ReactNode {
  return (
    <Rows>
      {candidates.map(({ key, kind, reason, status }) => (
        <Row key={key} end={<Status of={status} />}>
          <NameLink href={`${base}/candidates/${key}`}>{KIND_LABELS[kind]}</NameLink>
          <Aside>
            <PlainReason text={sentence(reason)} />
          </Aside>
        </Row>
      ))}
    </Rows>
  );
}
