import { type Command, Option } from "commander";
import { parseOrigin, parsePort, parseSeconds } from "../arguments";
import { jsonOption } from "./options";

const dataDirOption = (): Option =>
  new Option("--data-dir <dir>", "where the embedded database and the mirrors live")
    .env("WINNOW_DATA_DIR")
    .default(".winnow");
const publicUrlOption = (): Option =>
  new Option("--public-url <url>", "the address at which people reach the dashboard")
    .env("WINNOW_PUBLIC_URL")
    .argParser(parseOrigin);
const pollOption = (): Option =>
  new Option("--poll <seconds>", "how often to look for pushes and merges")
    .env("WINNOW_POLL_SECONDS")
    .default(15)
    .argParser(parseSeconds);

export function declareRunningCommands(program: Command): void {
  program
    .command("serve")
    .description("run the dashboard and its workers")
    .addOption(new Option("--port <n>", "0 picks a free port").env("PORT").default(3000).argParser(parsePort))
    .addOption(new Option("--host <host>", "the address to listen on").env("WINNOW_HOST").default("127.0.0.1"))
    .addOption(dataDirOption())
    .addOption(publicUrlOption())
    .addOption(pollOption())
    .option("--no-worker", "leave jobs to separate workers; needs DATABASE_URL")
    .option("--demo", "add the demo workspace, unless it was removed")
    .option("--sign-in-link", "print a sign-in link for the owner, even one who has a password")
    .addOption(new Option("--dev").hideHelp())
    .action(async (options) => (await import("../commands/serve")).serve(options));

  program
    .command("worker")
    .description("run jobs for servers that share a PostgreSQL database")
    .addOption(dataDirOption())
    .addOption(publicUrlOption().makeOptionMandatory())
    .addOption(pollOption())
    .action(async (options) => (await import("../commands/worker")).worker(options));

  for (const [name, description] of [
    ["backup", "write everything that Winnow holds to one file"],
    ["restore", "load a backup into a new data folder or an empty PostgreSQL database"],
  ] as const) {
    program
      .command(name)
      .argument("<file>", "the backup, such as winnow.gz")
      .description(description)
      .addOption(dataDirOption())
      .addOption(jsonOption())
      .action(async (file, options) => (await import("../commands/backup"))[name](file, options));
  }
}
