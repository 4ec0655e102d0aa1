import { Command, Option } from "commander";
import manifest from "@/package.json";
import { collectSetting, parseOrigin, parsePort, parseSeconds, parseTime } from "./arguments";
import { withGuidance } from "./help";

const KEY = 'a setting, as "winnow config list" names it';

const jsonOption = (): Option => new Option("--json", "print one JSON document");
const setOption = (): Option =>
  new Option("--set <key=value>", "override a setting for this run; repeatable").argParser(collectSetting);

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

function withServer(command: Command): Command {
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

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command("winnow").description(manifest.description).version(manifest.version).exitOverride();

  program.commandsGroup("With no server:");
  program
    .command("scan")
    .description("find what could leave a suite of Specfuse test plans")
    .requiredOption("--specs <dir>", "the folder that holds product/test-plans")
    .option("--orchestration <dir>", "the folder that holds events; without it, regression protection is off")
    .option("--now <time>", "the clock for the co-failure window", parseTime)
    .addOption(setOption())
    .addOption(new Option("--patch", "print the diff of the proposed candidates, for git apply").conflicts("json"))
    .addOption(jsonOption())
    .action(async (options) => (await import("./commands/scan")).scan(options));

  program
    .command("harness")
    .description("plan what to keep, rewrite, delete and consolidate in test code")
    .argument("<targets...>", "test files, folders or globs; . is all")
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .option("--rev <rev>", "the commit to read", "HEAD")
    .option("--mutation <file>", "a report in the mutation-testing schema; a test with a unique kill is kept")
    .addOption(jsonOption())
    .action(async (targets, options) => (await import("./commands/harness")).harness(targets, options));

  withServer(program.command("redflags").description("find tests that a change disables, weakens or deletes"))
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .requiredOption("--base <rev>", "what the change started from, or will be merged into")
    .option("--head <rev>", "the change's last commit", "HEAD")
    .option("--repository <name>", "with a token: its name in a workspace that has several")
    .addOption(new Option("--sarif", "print SARIF 2.1.0, for code scanning").conflicts("json"))
    .action(async (options) => (await import("./commands/redflags")).redflags(options));

  withServer(program.command("audit").description("judge finished work by its tests, its diff and a fresh run"))
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .option("--slug <slug>", "one folder under .compozy/tasks; without it, all")
    .option("--rev <rev>", "the commit to audit", "HEAD")
    .option("--base <rev>", "what the work started from; without it, each task's baseline is derived")
    .option("--no-run", "only read; without this, the repository's commands run in a temporary clone")
    .option("--out <dir>", "where the report, bugs and logs go; a run's default is a temporary folder")
    .option("--repository <name>", "with a token: its name in the workspace, if that has several")
    .option("--set-up <script>", "a shell script to run in place of the install")
    .option("--env <names...>", "variables that the commands may see")
    .addOption(new Option("--time-limit <seconds>", "for each command").default(600).argParser(parseSeconds))
    .action(async (options) => (await import("./commands/audit")).audit(options));

  program
    .command("verify")
    .description("drive a change for real, try to break it, and give a verdict")
    .argument("<request>", "a QA REQUEST in Markdown; - is standard input")
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .option("--rev <rev>", "the commit to verify", "HEAD")
    .option("--base <rev>", "what the change started from (default: where it left the default branch)")
    .option("--out <dir>", "where the report, evidence and state go (default: under ~/.local/state/winnow)")
    .option("--in-place", "include uncommitted files, and commit fixes to the branch that is checked out")
    .option("--diagnose <command>", "an agent command that names the cause of a failure")
    .option("--fix <command>", "an agent command that fixes it; without one, a failure ends the cycle")
    .option("--set-up <script>", "a shell script to run in place of the install")
    .option("--env <names...>", "variables that the commands may see")
    .option("--agent-env <names...>", "variables that only the agent commands may see")
    .addOption(new Option("--time-limit <seconds>", "for each command").default(600).argParser(parseSeconds))
    .addOption(jsonOption())
    .action(async (request, options) => (await import("./commands/verify")).verify(request, options));

  program
    .command("gates")
    .description("check a task plan, and work out its scores and waves")
    .argument("<plan>", "a YAML or JSON file, on disk or in the repository; - is standard input")
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .option("--rev <rev>", "the commit to read (default: HEAD)")
    .option("--spec <file>", "the requirement spec, in place of the one that the plan links")
    .option("--report <file>", "the analyst's report, in place of the one that the spec leads to")
    .addOption(setOption())
    .addOption(jsonOption())
    .action(async (plan, options) => (await import("./commands/gates")).gates(plan, options));

  program
    .command("minimize")
    .description("find the fewest tests that keep every kill of a mutation report")
    .requiredOption("--mutation <file>", "a report in the mutation-testing schema; - is standard input")
    .addOption(
      new Option("--time-limit <seconds>", "after this, the best set so far").default(10).argParser(parseSeconds),
    )
    .addOption(jsonOption())
    .action(async (options) => (await import("./commands/minimize")).minimize(options));

  program.commandsGroup("Running Winnow:");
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
    .action(async (options) => (await import("./commands/serve")).serve(options));

  program
    .command("worker")
    .description("run jobs for servers that share a PostgreSQL database")
    .addOption(dataDirOption())
    .addOption(publicUrlOption().makeOptionMandatory())
    .addOption(pollOption())
    .action(async (options) => (await import("./commands/worker")).worker(options));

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
      .action(async (file, options) => (await import("./commands/backup"))[name](file, options));
  }

  program.commandsGroup("With a running server and a token:");
  withServer(program.command("curate").description("draft a curation pass for review"))
    .argument("[task]", "a qa_curation task, such as FEAT-2026-0070/T05")
    .addOption(setOption())
    .action(async (task, options) => (await import("./commands/curate")).curate(task, options));

  withServer(program.command("emit").description("record the event for a merged pull request"))
    .argument("<pr-url>", "the address of the pull request")
    .option("--dry-run", "run the checks and show the event, without recording it")
    .action(async (url, options) => (await import("./commands/emit")).emit(url, options));

  const results = program.command("results").description("send test reports, or gate a build; inspect needs no server");
  results
    .command("inspect")
    .description("count what a report holds, with no server")
    .argument("<file>", "a test, mutation or coverage report; - is standard input")
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./commands/results-inspect")).inspect(file, options));
  withServer(results.command("upload").description("send the reports of one run; on CI, its details are detected"))
    .argument("<reports...>", "files, folders or globs")
    .option("--repository <name>", "as owner/name, if the workspace has several")
    .option("--commit <sha>", "the commit that was tested")
    .option("--branch <name>", "its branch")
    .option("--job <name>", "the workflow or job")
    .option("--build <id>", "the CI service's id for the run")
    .option("--attempt <n>", "1, or more for a re-run")
    .option("--url <url>", "the run's page on the CI service")
    .option("--variant <label>", "for a matrix job, such as its OS; each variant has its own history")
    .option("--root <dir>", "the checkout's folder, to strip from absolute paths")
    .action(async (reports, options) => (await import("./commands/results-upload")).upload(reports, options));
  withServer(results.command("gate").description("fail the build, but only for tests that are not in quarantine"))
    .argument("<reports...>", "files, folders or globs")
    .option("--repository <name>", "as for the upload")
    .option("--variant <label>", "as for the upload")
    .option("--root <dir>", "as for the upload")
    .addOption(new Option("--cache <dir>", "keeps the list for when Winnow cannot be reached").env("WINNOW_CACHE_DIR"))
    .action(async (reports, options) => (await import("./commands/results-gate")).gate(reports, options));

  const config = program.command("config").description("show or change a workspace's settings");
  const commands = () => import("./commands/config");
  const readable = (command: Command): Command =>
    withServer(command).option("--repo <dir>", "read a folder's own settings, with no server");
  readable(
    config.command("list", { isDefault: true }).description("show each setting, and the layer it comes from"),
  ).action(async (options) => (await commands()).list(options));
  readable(config.command("get").argument("<key>", KEY).description("show one setting")).action(async (key, options) =>
    (await commands()).get(key, options),
  );
  withServer(
    config
      .command("set")
      .argument("<key>", KEY)
      .argument("<value>", "its new value")
      .description("set the workspace's own value"),
  ).action(async (key, value, options) => (await commands()).set(key, value, options));
  withServer(config.command("unset").argument("<key>", KEY).description("remove the workspace's own value")).action(
    async (key, options) => (await commands()).unset(key, options),
  );

  program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options, with an example");
  return withGuidance(program);
}
