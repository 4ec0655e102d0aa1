import { type Command, Option } from "commander";
import { collectSetting, parseOrigin } from "../arguments";

export const jsonOption = (): Option => new Option("--json", "print one JSON document");
export const setOption = (): Option =>
  new Option("--set <key=value>", "override a setting for this run; repeatable").argParser(collectSetting);

export function withServer(command: Command): Command {
  return command
    .addOption(
      new Option("--server <url>", "the running Winnow")
        .env("WINNOW_URL")
        .default("http://127.0.0.1:3000")
        .argParser(parseOrigin),
    )
    .addOption(new Option("--token <token>", "a token from the workspace's settings").env("WINNOW_TOKEN"))
    .addOption(jsonOption());
}
