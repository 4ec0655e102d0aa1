import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { CycleState, Phase, PhaseRecord } from "@/lib/engines/verification/model";
import { formatDuration } from "@/lib/formats/figures";
import { type Mark, TONES } from "../ui/badge";
import { InlineCode } from "../ui/inline-code";
import { Section } from "../ui/section";
import { Spinner } from "../ui/spinner";
import { STATUSES } from "../ui/status";
import { Aside } from "../ui/text";
import { PHASE_MARKS, PHASE_NAMES, WAITING } from "./marks";

const ALWAYS: Phase[] = ["PRE-FLIGHT", "PLAN", "BASELINE", "ADVERSARIAL E2E", "CHECK", "EXIT", "CLEANUP"];

/** A diagnosis is recorded before the count rises, and belongs with the fix that follows it. */
const roundOf = ({ phase, round }: PhaseRecord): number => (phase === "DIAGNOSIS" ? round + 1 : round);

interface LineProps {
  phase: Phase;
  mark: Mark;
  record?: PhaseRecord;
}

function Line({ phase, mark, record }: LineProps): ReactNode {
  const [label, tone, Icon] = mark;
  const isRunning = mark === PHASE_MARKS.running;
  return (
    <li aria-current={isRunning ? "step" : undefined} className="group flex gap-2.5">
      <div className="flex flex-col items-center">
        <span
          role="img"
          aria-label={label}
          className={clsx("grid size-5 shrink-0 place-items-center rounded-full [&>svg]:size-3", TONES[tone])}
        >
          {isRunning ? <Spinner /> : <Icon />}
        </span>
        <span className="w-px flex-1 bg-line group-last:hidden" />
      </div>
      <div className="wrap-anywhere min-w-0 flex-1 pb-3 group-last:pb-0">
        <p className="flex items-baseline gap-2">
          <span className={record ? "font-medium" : "text-muted"}>{PHASE_NAMES[phase]}</span>
          {record && !ALWAYS.includes(phase) && <span className="text-muted text-xs">round {roundOf(record)}</span>}
          {record?.endedAt && (
            <span className="ml-auto text-muted text-xs tabular-nums">
              {formatDuration(Date.parse(record.endedAt) - Date.parse(record.startedAt))}
            </span>
          )}
        </p>
        {record?.summary && (
          <Aside>
            <InlineCode text={record.summary} />
          </Aside>
        )}
      </div>
    </li>
  );
}

/** What has been done, and then what every cycle still has ahead of it. */
export function Phases({ state, isActive }: { state: CycleState; isActive: boolean }): ReactNode {
  const { phases, waitingFor, exit } = state;
  const ahead = exit ? [] : ALWAYS.filter((phase) => !phases.some((record) => record.phase === phase));
  const unfinished = isActive ? PHASE_MARKS.running : waitingFor ? WAITING : STATUSES.stopped;
  const latest = Math.max(0, ...phases.map(roundOf));
  const earlier =
    latest > 1
      ? phases.slice(
          0,
          phases.findIndex((record) => roundOf(record) === latest),
        )
      : [];
  const lineOf = (record: PhaseRecord): ReactNode => (
    <Line
      key={`${record.phase} ${record.round} ${record.startedAt}`}
      phase={record.phase}
      mark={record.status === "running" ? unfinished : PHASE_MARKS[record.status]}
      record={record}
    />
  );
  return (
    <Section title="Phases">
      <div className="divide-y rounded-lg border *:p-3">
        {earlier.length > 0 && (
          <details>
            <summary className="text-muted">Before round {latest}</summary>
            <ol className="pt-3">{earlier.map(lineOf)}</ol>
          </details>
        )}
        <ol>
          {phases.slice(earlier.length).map(lineOf)}
          {ahead.map((phase) => (
            <Line key={phase} phase={phase} mark={PHASE_MARKS.ahead} />
          ))}
        </ol>
      </div>
    </Section>
  );
}
