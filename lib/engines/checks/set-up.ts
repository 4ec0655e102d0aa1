import { commandLineOf } from "@/lib/formats/command-line";
import { discoverChecks } from "./discover";
import type { RepositoryFiles } from "./files";

/** The installs that an audit would run, as a script for `sh -e` that starts at the top. Empty if none is needed. */
export function suggestSetUp(files: RepositoryFiles, missingInstallers: string[]): string {
  return discoverChecks(files, missingInstallers)
    .checks.filter(({ stage }) => stage === "install")
    .map(({ words, folder }) => {
      const line = commandLineOf(words);
      return folder ? `(${commandLineOf(["cd", `./${folder}`])} && ${line})` : line;
    })
    .join("\n");
}
