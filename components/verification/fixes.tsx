import type { ReactNode } from "react";
import { placeOf } from "@/lib/engines/verification/loop";
import type { Diagnosis } from "@/lib/engines/verification/model";
import { shortCommit } from "@/lib/formats/ids";
import { MarkBadge } from "../ui/badge";
import { InlineCode } from "../ui/inline-code";
import { Link } from "../ui/link";
import { Facts, Row, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";
import { FIX_MARKS } from "./marks";
import { cyclePath } from "./paths";
import type { CycleScreen } from "./screen";

export function diagnosisFacts({ base, number }: CycleScreen, diagnosis: Diagnosis): Record<string, ReactNode> {
  const { scenario, cause } = diagnosis;
  return {
    Failure: (
      <Link className="link" href={cyclePath(base, number, { scenario })}>
        {scenario}
      </Link>
    ),
    Place: <Code>{placeOf(diagnosis)}</Code>,
    Cause: <InlineCode text={cause} />,
  };
}

export function Fixes(screen: CycleScreen): ReactNode {
  const { fixes, phases } = screen.state;
  if (fixes.length === 0) return null;
  return (
    <Section
      title="Fixes"
      lead="Whoever fixes never certifies: after each fix, the baseline and every scenario run again."
    >
      <Rows>
        {fixes.map(({ round, by, diagnosis, commits, outcome, reason }) => (
          <Row key={round}>
            <p className="mb-1.5 flex flex-wrap items-center gap-2">
              <span className="font-medium">Round {round}</span>
              <span className="flex-1 text-muted">by {by}</span>
              <MarkBadge mark={FIX_MARKS[outcome]} />
            </p>
            <Facts
              of={{
                ...(diagnosis && diagnosisFacts(screen, diagnosis)),
                Commits: commits.length > 0 ? <Code>{commits.map(shortCommit).join(", ")}</Code> : null,
                Rollback: phases.find((each) => each.phase === "ROLLBACK" && each.round === round)?.summary || null,
                Outcome: reason && <InlineCode text={reason} />,
              }}
            />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
