import { join } from "node:path";
import { coverageOf } from "@/lib/engines/verification/matrix";
import type { EvidenceFile } from "@/lib/engines/verification/model";
import { evidenceOf } from "@/lib/engines/verification/report";
import { baselineOf, issuesOf, scenarioTableOf, verdictOf } from "@/lib/engines/verification/verdict";
import { commandLineOf } from "@/lib/formats/command-line";
import { shortCommit } from "@/lib/formats/ids";
import { plural, printable } from "@/lib/formats/text";
import { nameOfStep } from "@/lib/services/verification/drive/scenario";
import { REPORT_FILE } from "@/lib/services/verification/local/output";
import type { LocalCycle } from "@/lib/services/verification/local/verify";

const pathsOf = (files: EvidenceFile[]): string[] => files.map(({ path }) => path);

function takingCommand({ state, out, bundle }: LocalCycle): string | null {
  const hasFix = state.fixes.some(({ outcome }) => outcome === "kept");
  return bundle && hasFix ? commandLineOf(["git", "pull", "--ff-only", join(out, bundle), state.branch]) : null;
}

export function verifyDocument(cycle: LocalCycle): object {
  const { state, out, bundle, resumedAt } = cycle;
  return {
    verdict: verdictOf(state),
    exit: state.exit,
    phases: state.phases.map(({ startedAt, endedAt, ...record }) => ({
      ...record,
      started_at: startedAt,
      ended_at: endedAt,
    })),
    baseline: baselineOf(state).map(({ name, command, hasPassed, summary, evidence }) => ({
      ...{ name, command, status: hasPassed ? "passed" : "failed", summary },
      evidence: pathsOf(evidence),
    })),
    scenarios: scenarioTableOf(state).map(({ scenario, status, actual, round, evidence }) => {
      const { id, source, category, priority, actor, preconditions, expected, whyNeeded, steps } = scenario;
      return {
        ...{ id, source, category, priority, status, actor, preconditions, steps: steps.map(nameOfStep), expected },
        ...{ why_needed: whyNeeded, actual, round, evidence: pathsOf(evidence) },
      };
    }),
    impact: state.impact && {
      affected: state.impact.affected,
      uncovered: state.impact.uncovered,
      inert: state.impact.isInert,
    },
    coverage: coverageOf(state),
    issues: issuesOf(state),
    evidence: evidenceOf(state).map(({ mediaType, ...file }) => ({
      ...file,
      media_type: mediaType,
      file: join(out, file.path),
    })),
    fixes: state.fixes,
    ...{ commit: state.startHead, head: state.head, base: state.base, branch: state.branch },
    ...{ changed_files: state.changedFiles, dirty_files: Object.keys(state.dirtyFiles), resumed_at: resumedAt },
    ...{ out, report: REPORT_FILE, bundle, take_fixes: takingCommand(cycle) },
  };
}

const row = (label: string, text: string): string => `  ${label.padEnd(9)}${printable(text)}`;
const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, ...lines, ""] : []);

export function verifyLines(cycle: LocalCycle): string[] {
  const { state, out, resumedAt } = cycle;
  const phases = state.phases.filter(({ phase }) => phase !== "EXIT");
  const taking = takingCommand(cycle);
  const closing = [
    coverageOf(state),
    `${verdictOf(state) ?? "No verdict"} at ${shortCommit(state.head)}. ${state.exit?.message}`,
    verdictOf(state) === null && "A reviewer must judge the unjudged scenarios from their evidence.",
    taking && `Your commit, ${shortCommit(state.startHead)}, lacks the fixes. Take them with: ${taking}`,
    `Wrote ${REPORT_FILE} and ${plural(evidenceOf(state).length, "evidence file")} under ${out}.`,
  ];
  return [
    ...(resumedAt ? [`Went on from ${resumedAt}, where an earlier run was interrupted.`, ""] : []),
    ...section(
      "Phases",
      phases.map(({ phase, round, status, summary }) => row(status, `${phase}${round ? ` ${round}` : ""}: ${summary}`)),
    ),
    ...section(
      "Scenarios",
      scenarioTableOf(state).map(({ scenario, status, actual }) =>
        row(status, `${scenario.priority} ${scenario.id}: ${actual}`),
      ),
    ),
    ...section(
      "Issues",
      issuesOf(state).map(({ severity, location, message, confidence }) =>
        row(severity, `${location}: ${message} (confidence ${confidence})`),
      ),
    ),
    ...closing.flatMap((line) => (line ? printable(line) : [])),
  ];
}
