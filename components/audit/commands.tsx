import type { ReactNode } from "react";
import type { CheckRun, RanTest, Stage } from "@/lib/engines/audit/runs";
import { commandLineOf } from "@/lib/formats/command-line";
import { formatDuration } from "@/lib/formats/figures";
import { fullName } from "@/lib/formats/reports/report";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import type { CommandView } from "@/lib/services/diagnosis/view";
import { CommandDetail } from "../diagnosis/attempts";
import { CommandHeading } from "../diagnosis/command-heading";
import { Message } from "../health/run-parts";
import { EmptyState } from "../ui/empty-state";
import { InlineCode } from "../ui/inline-code";
import { Row, Rows, Section } from "../ui/section";
import { Status } from "../ui/status";
import { Aside, Code } from "../ui/text";
import { auditPath } from "./paths";
import type { AuditScreen } from "./screen";
import { Verdict } from "./verdicts";

/** `opened` is the command whose log is shown. */
type CommandsProps = AuditScreen & { opened: CommandView | null };

export const STAGES: Record<Stage, string> = {
  install: "Install",
  lint: "Lint and types",
  build: "Build",
  unit: "Unit tests",
  integration: "Integration tests",
  umbrella: "All checks",
  e2e: "End-to-end tests",
};

const LONGEST_COMMAND_SHOWN = 70;
const MOST_FAILURES_SHOWN = 50;

function CommandRow({ base, number, opened, check }: CommandsProps & { check: CheckRun }): ReactNode {
  const { stage, words, folder, reason, verdict, cause, exitCode, durationMs, log } = check;
  const isOpen = opened !== null && opened.id === log;
  return (
    <Row>
      <CommandHeading
        figures={`${exitCode === null ? "" : `exit ${exitCode} · `}${formatDuration(durationMs)}`}
        log={log ? { isOpen, href: auditPath(base, number, { tab: "checks", ...(!isOpen && { log }) }) } : null}
      >
        <Verdict of={verdict} />
        <span className="font-medium">{STAGES[stage]}</span>
        <Code>{shorten(oneLine(commandLineOf(words)), LONGEST_COMMAND_SHOWN)}</Code>
        {folder && <span className="text-muted">in {folder}</span>}
      </CommandHeading>
      <Aside>
        <InlineCode text={reason} />
      </Aside>
      {cause && <p>{cause}</p>}
      {isOpen && <CommandDetail command={opened} />}
    </Row>
  );
}

function Failures({ tests }: { tests: RanTest[] }): ReactNode {
  const lead = `One that then passes alone is a flaky suspect.${tests.length > MOST_FAILURES_SHOWN ? ` These are the first ${MOST_FAILURES_SHOWN} of ${tests.length}.` : ""}`;
  return (
    <Section title="Tests that failed" lead={lead}>
      <Rows>
        {tests.slice(0, MOST_FAILURES_SHOWN).map((test) => (
          <Row
            key={`${test.file} ${fullName(test)} ${test.variant}`}
            end={<Status of={test.outcome === "flaky" ? "flaky_suspect" : "failing"} />}
          >
            <span className="font-medium">{fullName(test)}</span>
            <Aside>{test.file}</Aside>
            {test.message && <Message text={test.message} />}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function NoCommands({ runs, isActive }: AuditScreen): ReactNode {
  if (isActive) return <EmptyState title="The audit is under way">This page fills in by itself.</EmptyState>;
  return runs ? (
    <EmptyState title="No command was found">
      Give the repository a verify, check or ci target, or a test script.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing has been run">
      Run the checks, and Winnow finds how the repository verifies itself. No task passes until then.
    </EmptyState>
  );
}

export function Commands(props: CommandsProps): ReactNode {
  const { runs } = props;
  const row = (check: CheckRun, index: number): ReactNode => <CommandRow key={index} {...props} check={check} />;
  const failures = runs?.tests?.filter(({ outcome }) => outcome === "failed" || outcome === "flaky") ?? [];
  return (
    <>
      <Section title="Commands">
        {runs?.checks.length ? <Rows>{runs.checks.map(row)}</Rows> : <NoCommands {...props} />}
        {!!runs?.probes?.length && (
          <details open={runs.probes.some(({ log }) => log === props.opened?.id)} className="space-y-2">
            <summary className="text-muted">
              {plural(runs.probes.length, "more command")}, run only to learn more
            </summary>
            <Rows>{runs.probes.map(row)}</Rows>
          </details>
        )}
      </Section>
      {failures.length > 0 && <Failures tests={failures} />}
    </>
  );
}
