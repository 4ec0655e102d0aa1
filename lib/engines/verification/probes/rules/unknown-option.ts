import { inputsOf, namesFile } from "../inputs";
import { commandOf, partsOf } from "../inputs/arguments";
import type { Driven } from "../model";
import { tryOut } from "../try-out";
import type { Variant } from "../variants";
import type { Rule } from "./rule";

const reworded = (label: string, change: (words: string[], subcommand: string | null) => string[]): Variant => ({
  label,
  apply(action) {
    const parts = action.kind === "run" && partsOf(action.command);
    return parts ? { kind: "run", command: commandOf(parts.program, change(parts.words, parts.subcommand)) } : action;
  },
});

const missingFiles = (good: Driven): Variant[] =>
  inputsOf(good)
    .filter((input) => namesFile(input) && !/out|dest|dir|store|db/.test(input.name))
    .map((input) => ({
      label: `a file that does not exist for ${input.label}`,
      apply: (action, token) => input.put(action, `${token}-${String(input.value).split("/").at(-1)}`),
    }));

export const unknownOption: Rule = {
  id: "unknown-option",
  category: "failure-paths",
  priority: "M",
  expected: "An unknown option, subcommand or file gets a message, and no crash.",
  whyNeeded: "People mistype.",
  appliesTo: (good) => good.kind === "run",
  async run(trial) {
    const { action } = await trial.control();
    await tryOut(trial, [
      reworded("an unknown option", (words) => [...words, "--no-such-option"]),
      reworded("an unknown subcommand", (words, subcommand) =>
        words.map((word) => (word === subcommand ? "no-such-thing" : word)),
      ),
      ...missingFiles(action),
    ]);
    return undefined;
  },
};
