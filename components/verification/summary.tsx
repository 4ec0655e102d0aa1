import type { ReactNode } from "react";
import { baselineOf, issuesOf } from "@/lib/engines/verification/verdict";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import { scenarioRowsOf } from "@/lib/services/verification/scenario-table";
import { STAGES } from "../audit/commands";
import { Badge, MarkBadge } from "../ui/badge";
import { Link } from "../ui/link";
import { Row, Rows, Section } from "../ui/section";
import { Aside, Code, NameLink } from "../ui/text";
import { Fixes } from "./fixes";
import { atRound, Grid } from "./grid";
import { Issues } from "./issues";
import { RESULT_MARKS, roundName } from "./marks";
import { cyclePath } from "./paths";
import { Phases } from "./phases";
import type { CycleScreen } from "./screen";

const MOST_FILES_UNFOLDED = 4;
const LONGEST_COMMAND_SHOWN = 40;
const CHECK_NAMES: Record<string, string> = { ...STAGES, required: "Required" };

function MainPaths({ base, number, state }: CycleScreen): ReactNode {
  const rows = scenarioRowsOf(state).filter(({ scenario }) => !scenario.category);
  if (rows.length === 0) return null;
  return (
    <Section title="Main paths">
      <Rows>
        {rows.map(({ scenario: { id, expected }, status }) => (
          <Row key={id} end={<MarkBadge mark={RESULT_MARKS[status]} />}>
            <NameLink href={cyclePath(base, number, { scenario: id })}>{id}</NameLink>
            <Aside>{expected}</Aside>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function Baseline({ base, number, state }: CycleScreen): ReactNode {
  const checks = baselineOf(state);
  if (checks.length === 0) return null;
  return (
    <Section title="Baseline">
      <Rows>
        {checks.map(({ name, command, hasPassed, summary, evidence: [log] }) => (
          <Row key={`${name} ${command}`}>
            <p className="flex items-center gap-2">
              <span className="min-w-0 flex-1 font-medium">{CHECK_NAMES[name.replace(/-\d+$/, "")] ?? name}</span>
              {log && (
                <Link className="link" href={cyclePath(base, number, { evidence: log.path })}>
                  Log
                </Link>
              )}
              <MarkBadge mark={RESULT_MARKS[hasPassed ? "passed" : "failed"]} />
            </p>
            <Aside>
              <Code>{shorten(oneLine(command), LONGEST_COMMAND_SHOWN)}</Code>
            </Aside>
            {!hasPassed && <Aside>{summary}</Aside>}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function Affected({ state: { impact } }: CycleScreen): ReactNode {
  if (!impact?.affected.length) return null;
  const { affected, uncovered } = impact;
  return (
    <details open={affected.length <= MOST_FILES_UNFOLDED} className="space-y-2">
      <summary className="font-semibold">It affects {plural(affected.length, "file")}</summary>
      <Rows>
        {affected.map(({ file, why }) => (
          <Row key={file}>
            <p className="flex items-start justify-between gap-2">
              <Code>{file}</Code>
              {uncovered.includes(file) && <Badge>No test</Badge>}
            </p>
            <Aside>{why}</Aside>
          </Row>
        ))}
      </Rows>
    </details>
  );
}

export function Summary({
  round,
  isActive,
  ...screen
}: CycleScreen & { round: number | null; isActive: boolean }): ReactNode {
  const issues = issuesOf(round === null ? screen.state : atRound(screen.state, round));
  return (
    <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="space-y-6">
        <MainPaths {...screen} />
        <Grid {...screen} round={round} />
        {issues.length > 0 && (
          <Section title={round === null ? "Issues" : `Issues: ${roundName(round).toLowerCase()}`}>
            <Issues {...screen} issues={issues} />
          </Section>
        )}
        <Fixes {...screen} />
      </div>
      <div className="space-y-6">
        <Phases state={screen.state} isActive={isActive} />
        <Baseline {...screen} />
        <Affected {...screen} />
      </div>
    </div>
  );
}
