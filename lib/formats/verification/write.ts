import { stringify } from "yaml";
import { fenced } from "../audit/markdown";
import { oneLine } from "../text";
import { READY_WITHIN_SECONDS } from "./block";
import { codeSpan } from "./list-items";
import type { Scenario, Step, VerificationRequest } from "./model";
import { LONGEST_ITEM } from "./outline";
import { readRequest } from "./read";

const unlessEmpty = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);

/** Folds each whole hundred back into its short form, such as 4xx. */
export function statusData(statuses: number[]): unknown {
  const isWhole = (status: number): boolean =>
    new Set(statuses.filter((each) => Math.floor(each / 100) === Math.floor(status / 100))).size === 100;
  const words = [...new Set(statuses.map((status) => (isWhole(status) ? `${Math.floor(status / 100)}xx` : status)))];
  return words.length === 1 ? words[0] : words;
}

function stepData(step: Step): unknown {
  const { expect, save } = step;
  return {
    ...(step.kind === "http" && { http: { ...step.call, headers: unlessEmpty(step.call.headers) } }),
    ...(step.kind === "run" && { run: step.command }),
    ...(step.kind === "playwright" && { playwright: step.spec }),
    expect: unlessEmpty({ ...expect, ...(expect.status && { status: statusData(expect.status) }) }),
    save: unlessEmpty(save),
  };
}

const scenarioData = (scenario: Scenario): unknown => ({
  id: scenario.id,
  source: scenario.source === "caller-provided" ? undefined : scenario.source,
  category: scenario.category ?? undefined,
  actor: scenario.actor || undefined,
  preconditions: scenario.preconditions || undefined,
  steps: scenario.steps.map(stepData),
  expected: scenario.expected || undefined,
  why_needed: scenario.whyNeeded || undefined,
  priority: scenario.priority,
  needs_judging: scenario.needsJudging || undefined,
  evidence: scenario.evidencePath ?? undefined,
});

/** The YAML of a request's block. Empty when there is nothing to put in one. */
export function writeBlock({
  app,
  scenarios,
  commands = [],
}: Pick<VerificationRequest, "app" | "scenarios"> & Partial<VerificationRequest>): string {
  if (!app && scenarios.length + commands.length === 0) return "";
  const within = app?.readyWithinSeconds === READY_WITHIN_SECONDS ? undefined : app?.readyWithinSeconds;
  const data = {
    app: app ? { start: app.start, ready: app.ready, ready_within_seconds: within } : undefined,
    commands: unlessEmpty(
      commands.map(({ command, evidencePath }) => ({ run: command, evidence: evidencePath ?? undefined })),
    ),
    scenarios: unlessEmpty(scenarios.map(scenarioData)),
  };
  return stringify(data, { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: false, doubleQuotedAsJSON: true });
}

const quoted = (text: string): string =>
  text
    .split("\n")
    .map((line) => `> ${line}`.replace(/^> $/, ">"))
    .join("\n");
const tidy = (text: string): string => text.replace(/\r\n?/g, "\n").trim();
const pathItems = (paths: string[], indent = ""): string[] =>
  paths.map((path) => `${indent}- ${codeSpan(oneLine(path))}`);
const titled = (title: string, lines: string[]): string => (lines.length > 0 ? [title, ...lines].join("\n") : "");

function documentOf(request: VerificationRequest, requirements: string, summary: string): string {
  const { app, scenarios, commands } = request;
  const fitList = commands.every(({ command }) => command === oneLine(command) && command.length < LONGEST_ITEM / 4);
  const block = writeBlock({ app, scenarios, commands: fitList ? [] : commands });
  const listed = (fitList ? commands : []).map(
    ({ command, evidencePath }) =>
      `- ${codeSpan(command)}${evidencePath ? ` (evidence: ${codeSpan(evidencePath)})` : ""}`,
  );
  const required = [listed.join("\n"), block && fenced(block).replace("text", "yaml")].filter(Boolean);
  const rules = (request.proseRules ?? []).map((rule) => `- ${oneLine(rule)}`);
  const parts = [
    "# QA REQUEST",
    `## Spec\n${requirements}`,
    titled("### Expected files", pathItems(request.expectedFiles)),
    titled("### MUST-NOT-DO", [...pathItems(request.mustNotDo), ...rules]),
    required.length > 0 ? `## Required Verification\n${required.join("\n\n")}` : "",
    ["## Scope", titled("- Changed files:", pathItems(request.changedFiles, "  ")), summary].filter(Boolean).join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Prose stays as it was typed, unless it would be read as part of the request's structure; then it is quoted. */
export function writeRequest(request: VerificationRequest): string {
  const [requirements, summary] = [tidy(request.requirements), tidy(request.summary)];
  const bare = { ...request, app: null, commands: [], scenarios: [] };
  const readBack = (spec: string, scope: string): Partial<VerificationRequest> => {
    const read = readRequest(documentOf(bare, spec, scope));
    return read.ok ? read.value : {};
  };
  const isPlainSpec = !requirements || readBack(requirements, "").requirements === requirements;
  const isPlainSummary = !summary.includes("\n") && readBack("Any.", `- Summary: ${summary}`).summary === summary;
  const scope = isPlainSummary ? `- Summary: ${summary}` : `\n### Summary\n${quoted(summary)}`;
  return documentOf(request, isPlainSpec ? requirements : quoted(requirements), summary && scope);
}
