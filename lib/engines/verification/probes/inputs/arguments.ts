import { commandLineOf, wordsOf } from "@/lib/formats/command-line";
import { type Input, textOf } from "./model";

const WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs;
const SAVED = /\$\{\w+\}/g;
const FLAGS = "(?: -[\\w=-]+)*";
/** Only the repository's own programs: what `rm` or `curl` does with another argument is nothing to try out. */
const OWN_PROGRAM = new RegExp(
  `^(?:\\w+=\\S* )*(?:${[
    `python[\\d.]* -m (?!pytest|unittest|pip)\\S+`,
    `(?:node|(?:npx )?tsx|bun|deno run|python[\\d.]*|ruby|perl|php|sh|bash|go run|java -jar)${FLAGS} [^\\s-]*[./]\\S*`,
    `(?:npm|pnpm|cargo)${FLAGS} (?:run|start)(?: [\\w:-]+)*? --`,
    `(?!node_modules|\\./(?:node_modules|gradlew|mvnw))(?:\\.|[\\w-]+)/\\S+`,
  ].join("|")})(?= |$)`,
);
const TEST_RUN = /(?:^|[\s/._-])(?:tests?|spec|lint|build|deploy|publish|release)(?:$|[\s/.:_-])/;

/** A command's words, as they were typed. */
export interface CommandParts {
  program: string;
  subcommand: string | null;
  words: string[];
}

/** Null unless it is one plain run of a program of the repository. */
export function partsOf(command: string): CommandParts | null {
  if (command.trim().includes("\n") || !wordsOf(command.replace(SAVED, "saved"))) return null;
  const line = (command.match(WORD) ?? []).join(" ");
  const program = OWN_PROGRAM.exec(line)?.[0];
  if (!program || TEST_RUN.test(program.replace(/^(?:\w+=\S* )*/, ""))) return null;
  const words = line.slice(program.length).match(WORD) ?? [];
  const isBare = (word: string, at: number): boolean =>
    /^[a-z][a-z:_-]*$/.test(word) && !/^-[^=]*$/.test(words[at - 1] ?? "");
  const at = words.findIndex(isBare);
  const followsOnlyOptions = words.slice(0, at).every((word, each) => `${words[each - 1]} ${word}`.match(/(^| )-/));
  return { program, words, subcommand: followsOnlyOptions ? (words[at] ?? null) : null };
}

export const commandOf = (program: string, words: string[]): string => [program, ...words].join(" ");

export function argumentInputs(command: string): Input[] {
  const { words = [], subcommand = null } = partsOf(command) ?? {};
  return words.flatMap((word, at): Input[] => {
    const joined = /^--?[a-z][\w-]*=/i.exec(word)?.[0] ?? "";
    if (at === words.indexOf(subcommand ?? "") || (!joined && /^-(?!\d)/.test(word))) return [];
    const before = /^--?[a-z][\w-]*$/i.exec(words[at - 1] ?? "")?.[0];
    const option = joined.slice(0, -1) || before;
    const typed = word.slice(joined.length);
    return [
      {
        place: "argument",
        name: option?.replace(/^-+/, "") ?? "argument",
        label: option ? `the option ${option}` : `argument ${at + 1}`,
        value: wordsOf(typed)?.[0] ?? typed,
        put(action, value) {
          const parts = action.kind === "run" && partsOf(action.command);
          if (!parts) return action;
          const next = value === undefined ? [] : [joined + commandLineOf([textOf(value)])];
          const from = value === undefined && before && !joined ? at - 1 : at;
          return {
            kind: "run",
            command: commandOf(parts.program, parts.words.toSpliced(from, at - from + 1, ...next)),
          };
        },
      },
    ];
  });
}
