import type { ReactNode } from "react";
import type {
  CoFailurePair,
  CriterionMove,
  DuplicateEvidence,
  Finding,
  MissingCriterion,
} from "@/lib/engines/curation/finding";
import { shortCommit, type TestRef, testKey } from "@/lib/formats/ids";
import { Badge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { Facts, Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import { Time } from "../ui/time";
import { Ratio } from "./ratio";

const MOST_PAIRS_SHOWN = 25;

function Criterion({ missing }: { missing: MissingCriterion | CriterionMove }): ReactNode {
  const { feature, criterion, text, removal } = missing;
  return (
    <div className="wrap-anywhere space-y-1.5 rounded-lg border p-3">
      <p>
        <Badge tone="bad">Gone</Badge> <span className="font-medium">{criterion ?? "Quotation"}</span>{" "}
        {text ? (
          <del className="text-muted">{text}</del>
        ) : (
          <span className="text-muted">is not defined in {feature}</span>
        )}
      </p>
      {"to" in missing && (
        <p>
          <Badge tone="good">Now</Badge> <span className="font-medium">{missing.to.id}</span> {missing.to.text}
        </p>
      )}
      <Aside>
        {removal ? (
          <>
            Removed from {feature} by {removal.author} <Time of={removal.date} />, in{" "}
            <Code>{shortCommit(removal.commit)}</Code> “{removal.subject}”
          </>
        ) : (
          `No commit that removed it from ${feature} was found.`
        )}
      </Aside>
    </div>
  );
}

function Overlap({ operation, sharedChecks, differences }: DuplicateEvidence): ReactNode {
  return (
    <Facts
      of={{
        "Each runs": <span className="whitespace-pre-line font-mono text-xs">{operation.join("\n")}</span>,
        "Each checks": (
          <span className="flex flex-wrap gap-1">
            {sharedChecks.map((check) => (
              <Badge key={check}>{check}</Badge>
            ))}
          </span>
        ),
        Differences:
          differences.length > 0
            ? differences.map((difference) => <p key={difference}>{difference}</p>)
            : "None but wording",
      }}
    />
  );
}

function Pairs({ pairs }: { pairs: CoFailurePair[] }): ReactNode {
  const side = (test: TestRef, criteria: string[], joint: number, own: number): ReactNode => (
    <td className="space-y-1 px-3 py-2">
      <Code>{test.testId}</Code>
      <Aside>{[test.feature, ...criteria].join(" · ")}</Aside>
      <Ratio joint={joint} own={own} />
    </td>
  );
  return (
    <div className="overflow-hidden rounded-lg border">
      <table className="w-full">
        <thead className="border-b bg-panel text-left text-muted text-xs">
          <tr>
            {["Test A", "Test B", "Together"].map((header) => (
              <th key={header} className="px-3 py-2 font-medium">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y align-top">
          {pairs.slice(0, MOST_PAIRS_SHOWN).map(({ a, b, criteriaA, criteriaB, joint, ownA, ownB, unit }) => (
            <tr key={`${testKey(a)} ${testKey(b)}`}>
              {side(a, criteriaA, joint, ownA)}
              {side(b, criteriaB, joint, ownB)}
              <td className="px-3 py-2 tabular-nums">
                {joint} {unit === "events" ? "runs" : "commits"}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {pairs.length > MOST_PAIRS_SHOWN && (
        <p className="border-t px-3 py-2 text-muted">The Co-failures page has all {pairs.length} pairs.</p>
      )}
    </div>
  );
}

/** The part of the evidence that is particular to a kind of finding. */
export function Grounds({ finding }: { finding: Finding }): ReactNode {
  switch (finding.kind) {
    case "retire_orphan":
    case "relink":
      return (
        <Section title="The criterion">
          {("moves" in finding ? finding.moves : finding.missing).map((missing) => (
            <Criterion key={`${missing.feature} ${missing.criterion ?? missing.text}`} missing={missing} />
          ))}
        </Section>
      );
    case "dedup":
      return (
        <Section title="Overlap">
          <Overlap {...finding} />
        </Section>
      );
    case "consolidate":
      return (
        <Section
          title="Joint failures"
          lead="Failing together is weak evidence: a shared dependency does it too. Consolidating keeps every command and expectation."
        >
          <Pairs pairs={finding.pairs} />
        </Section>
      );
    case "rename":
      return (
        <Callout tone="warn" title="Check for the old id outside the plan">
          <p>
            Harness tags may still use <Code>{finding.tests[0].testId}</Code>. Winnow edits only the plan, so search
            your code for it.
          </p>
        </Callout>
      );
  }
}
