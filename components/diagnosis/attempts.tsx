import type { ReactNode } from "react";
import { groupBy, unique } from "@/lib/engines/collections";
import type { CommitVerdict } from "@/lib/engines/diagnosis/bisect";
import { PHASES, type Phase } from "@/lib/engines/diagnosis/phases";
import { commandLineOf } from "@/lib/formats/command-line";
import { formatDuration } from "@/lib/formats/figures";
import { shortCommit } from "@/lib/formats/ids";
import type { AttemptView, CommandView, DiagnosisView } from "@/lib/services/diagnosis/view";
import { Message } from "../health/run-parts";
import { Facts, Row, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";
import { Time } from "../ui/time";
import { CommandHeading } from "./command-heading";
import { AttemptMarks, attemptPath, diagnosisPath, OutcomeBadge } from "./outcomes";

const VERDICTS: Record<CommitVerdict, string> = {
  fails: "It fails here",
  clean: "It never failed here",
  absent: "The test is not here yet",
  untestable: "It could not be tested here",
};

const ENDINGS: Record<string, string> = {
  killed: "Killed by a signal",
  timed_out: "Stopped at the time limit",
  not_started: "Could not be started",
};

export function CommandDetail({ command }: { command: CommandView }): ReactNode {
  const { words, folder, ending, exitCode, startedAt, log } = command;
  return (
    <div className="mt-2 space-y-2">
      <Facts
        of={{
          Command: <Code>{commandLineOf(words)}</Code>,
          Folder: folder ? <Code>{folder}</Code> : null,
          Started: <Time of={startedAt} />,
          Ending: ENDINGS[ending] ?? `Exit code ${exitCode}`,
        }}
      />
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-panel p-3 font-mono text-xs leading-5">
        {log || "It wrote nothing, or its log has expired."}
      </pre>
    </div>
  );
}

interface AttemptsProps {
  base: string;
  diagnosis: DiagnosisView;
  /** The command of the attempt whose log is shown. */
  opened: CommandView | null;
}

function AttemptRow({ base, attempt, opened }: Omit<AttemptsProps, "diagnosis"> & { attempt: AttemptView }): ReactNode {
  const { id, diagnosisId, phase, seed, outcome, message, commandRun, commandRunId } = attempt;
  const isOpen = opened?.id === commandRunId;
  return (
    <Row>
      <div id={id} className="scroll-mt-16">
        <CommandHeading
          figures={formatDuration(commandRun.durationMs)}
          log={{ isOpen, href: isOpen ? diagnosisPath(base, diagnosisId) : attemptPath(base, attempt) }}
        >
          <OutcomeBadge outcome={outcome} />
          <span>{phase === "set_up" ? "Set-up" : PHASES[phase as Phase].label}</span>
          {seed !== null && <span className="text-muted">seed {seed}</span>}
        </CommandHeading>
      </div>
      {message && (
        <div className="mt-1">
          <Message text={message} />
        </div>
      )}
      {isOpen && <CommandDetail command={opened} />}
    </Row>
  );
}

export function Attempts({ base, diagnosis: { attempts, bisection }, opened }: AttemptsProps): ReactNode {
  const row = (attempt: AttemptView): ReactNode => <AttemptRow key={attempt.id} {...{ base, attempt, opened }} />;
  const inPhases = attempts.filter(({ isBisecting }) => !isBisecting);
  const bisecting = attempts.filter(({ isBisecting }) => isBisecting);
  const byCommit = groupBy(bisecting, ({ commandRun }) => commandRun.commit);
  const commits = unique([...byCommit.keys(), ...Object.keys(bisection?.verdicts ?? {})]);
  return (
    <>
      {commits.length > 0 && (
        <Section title="Commits tried">
          <Rows>
            {commits.flatMap((commit) => {
              const [own, verdict] = [byCommit.get(commit) ?? [], bisection?.verdicts[commit]];
              return [
                <Row key={commit}>
                  <p className="mb-1">
                    <Code>{shortCommit(commit)}</Code> {verdict ? VERDICTS[verdict] : "No verdict yet"}
                  </p>
                  <AttemptMarks base={base} attempts={own} />
                </Row>,
                ...own.filter(({ commandRunId }) => commandRunId === opened?.id).map(row),
              ];
            })}
          </Rows>
        </Section>
      )}
      {inPhases.length > 0 && (
        <Section title="Attempts" lead="Each is judged by the runner's report. None counts as a CI run.">
          <Rows>{inPhases.map(row)}</Rows>
        </Section>
      )}
    </>
  );
}
