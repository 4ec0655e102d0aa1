import { Malformed } from "../task-plan/tree";
import { type Block, type Placed, readBlock } from "./block";
import { commandsIn, evidenceAt } from "./commands";
import { pathsIn, saysNone } from "./list-items";
import type { VerificationRequest } from "./model";
import type { Entry } from "./outline";

const MOST_SCENARIOS = 500;
const MOST_COMMANDS = 100;

type Execution = Block["commands" | "scenarios"][number];

const nameOf = ({ value }: Execution): string => ("id" in value ? value.id : value.command);

export const isBlock = ({ kind, language, text }: Entry): boolean =>
  kind === "fence" && (/^(?:ya?ml|json)$/.test(language) || (!language && /^(?:app|scenarios):/m.test(text)));

function refuseRepeats(placed: Placed<string | null>[], complaint: (value: string) => string): void {
  const seen = new Map<string, number>();
  for (const { value, line } of placed) {
    if (value === null) continue;
    if (seen.has(value)) throw new Malformed(line, `${complaint(value)}; the first is on line ${seen.get(value)}.`);
    seen.set(value, line);
  }
}

/** A listed path goes to the execution that it names, else to the command just above it, else to the first without one. */
function assignEvidence({ text, line }: Entry, executions: Execution[]): void {
  const [, name, after] = /^`?([^`]+?)`?(?::| →| ->| \|) +(.+)$/.exec(text) ?? [];
  const free = executions.filter(({ value }) => value.evidencePath === null);
  for (const path of pathsIn(after ?? text, false)) {
    evidenceAt(path, line);
    if (path.endsWith("/")) {
      for (const { value } of free) value.evidencePath = path;
      continue;
    }
    const open = free.filter(({ value }) => value.evidencePath === null);
    const stem = path.replace(/^.*\/|\.\w+$/g, "");
    const owner =
      open.find((each) => [name, stem].includes(nameOf(each))) ??
      open.find((each) => each.line === line - 1) ??
      open[0];
    if (!owner) throw new Malformed(line, `The evidence path ${path} belongs to no command or scenario.`);
    owner.value.evidencePath = path;
  }
}

/** Reads the entries under Required Verification. Throws `Malformed`. */
export function readRequired(entries: Entry[]): Pick<VerificationRequest, "app" | "commands" | "scenarios"> {
  const blocks = entries.filter(isBlock).map(({ text, line }) => readBlock(text, line + 1));
  const others = entries.filter((entry) => !isBlock(entry));
  const [app, secondApp] = blocks.flatMap((block) => block.app ?? []);
  if (secondApp) throw new Malformed(secondApp.line, "app is given twice. A cycle starts one application.");
  const scenarios = blocks.flatMap((block) => block.scenarios);
  const described = others.find(({ part, kind, text }) => part === "scenarios" && kind === "item" && !saysNone(text));
  if (described && scenarios.length === 0)
    throw new Malformed(
      described.line,
      "No machine can check a scenario in prose. Write it in a yaml block, with steps.",
    );
  const listed = others.filter(({ part }) => part === null || part === "commands").flatMap(commandsIn);
  const commands = [...listed, ...blocks.flatMap((block) => block.commands)];

  for (const [all, most, noun] of [
    [scenarios, MOST_SCENARIOS, "scenarios"],
    [commands, MOST_COMMANDS, "commands"],
  ] as const) {
    if (all[most]) throw new Malformed(all[most].line, `The request has more than ${most} ${noun}.`);
  }
  refuseRepeats(
    scenarios.map(({ value, line }) => ({ value: value.id, line })),
    (id) => `The scenario id "${id}" is used twice`,
  );
  const caller = app ? undefined : scenarios.find(({ value }) => value.steps.some(({ kind }) => kind === "http"));
  if (caller)
    throw new Malformed(
      caller.line,
      `The scenario "${caller.value.id}" has an http step, but no app says what to start. Add app, with start and ready.`,
    );

  const executions = [...commands, ...scenarios];
  for (const entry of others) if (entry.part === "evidence") assignEvidence(entry, executions);
  refuseRepeats(
    executions.map(({ value, line }) => ({
      value: value.evidencePath?.endsWith("/") ? null : value.evidencePath,
      line,
    })),
    (path) => `The evidence path ${path} is used twice`,
  );
  return {
    app: app?.value ?? null,
    commands: commands.map(({ value }) => value),
    scenarios: scenarios.map(({ value }) => value),
  };
}
