import { Command } from "commander";
import manifest from "@/package.json";
import { declareLocalCommands } from "./declare/local";
import { declareRemoteCommands } from "./declare/remote";
import { declareRunningCommands } from "./declare/running";
import { withGuidance } from "./help";

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command("winnow").description(manifest.description).version(manifest.version).exitOverride();

  program.commandsGroup("With no server:");
  declareLocalCommands(program);
  program.commandsGroup("Running Winnow:");
  declareRunningCommands(program);
  program.commandsGroup("With a running server and a token:");
  declareRemoteCommands(program);
  program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options, with an example");
  return withGuidance(program);
}
