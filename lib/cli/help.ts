import type { Command } from "commander";
import { printable } from "@/lib/formats/text";

const EXAMPLES: Record<string, string[]> = {
  winnow: [
    "winnow serve --demo                           try the dashboard",
    "winnow harness --repo . .                     see which tests could go",
    "winnow redflags --repo . --base origin/main   see what a branch weakens",
  ],
  "winnow scan": ["winnow scan --specs specs --orchestration orchestration"],
  "winnow harness": ["winnow harness --repo . test/api 'src/**/*.test.ts'"],
  "winnow redflags": ["winnow redflags --repo . --base origin/main"],
  "winnow audit": ["winnow audit --repo . --base origin/main --no-run"],
  "winnow verify": ["winnow verify qa-request.md --repo ."],
  "winnow gates": ["winnow gates plans/refunds.yaml --repo ."],
  "winnow minimize": ["winnow minimize --mutation reports/mutation/mutation.json"],
  "winnow results upload": ["winnow results upload junit.xml 'packages/*/junit.xml'"],
  "winnow results gate": ["npm test || true; winnow results gate reports/"],
  "winnow config set": ["winnow config set scan_budget_plans 100"],
};

const lineOf = (command: Command): string =>
  command.parent ? `${lineOf(command.parent)} ${command.name()}` : command.name();

/** Commander names what is missing, but not what it is. */
function explain(command: Command, message: string): string {
  const [, name] = /^(?:required option|missing required argument) '(.+)'/.exec(message) ?? [];
  const option = command.options.find(({ flags }) => flags === name);
  const argument = command.registeredArguments.find((known) => known.name() === name);
  if (option) return `${name} is needed: ${option.description}.`;
  if (argument) return `<${name}> is needed: ${argument.description}.`;
  return /[.)]$/.test(message) ? message : `${message}.`;
}

function guide(command: Command): void {
  const line = lineOf(command);
  const examples = EXAMPLES[line];
  if (examples) command.addHelpText("after", ["\nFor example:", ...examples].join("\n  "));
  command.configureOutput({
    outputError(text, write) {
      const message = explain(command, text.replace(/^error: /, "").trim());
      write(`winnow: ${printable(message)} See "${line} --help".\n`);
    },
  });
  command.commands.forEach(guide);
}

/** Adds examples to the help, and makes every mistake in usage one line that says where the help is. */
export function withGuidance(program: Command): Command {
  guide(program);
  return program.addHelpText("beforeAll", ({ error, command }) =>
    error ? command.error(`Give a command: ${command.commands.map((known) => known.name()).join(", ")}.`) : "",
  );
}
