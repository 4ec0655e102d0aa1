import { type Command, Option } from "commander";
import { parseSeconds, parseTime } from "../arguments";
import { jsonOption, setOption, withServer } from "./options";

export function declareLocalCommands(program: Command): void {
  program
    .command("scan")
    .description("find what could leave a suite of Specfuse test plans")
    .requiredOption("--specs <dir>", "the folder that holds product/test-plans")
    .option("--orchestration <dir>", "the folder that holds events; without it, regression protection is off")
    .option("--now <time>", "the clock for the co-failure window", parseTime)
    .addOption(setOption())
    .addOption(new Option("--patch", "print the diff of the proposed candidates, for git apply").conflicts("json"))
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/scan")).scan(options));

  program
    .command("harness")
    .description("plan what to keep, rewrite, delete and consolidate in test code")
    .argument("<targets...>", "test files, folders or globs; . is all")
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .option("--rev <rev>", "the commit to read", "HEAD")
    .option("--mutation <file>", "a report in the mutation-testing schema; a test with a unique kill is kept")
    .addOption(jsonOption())
    .action(async (targets, options) => (await import("../commands/harness")).harness(targets, options));

  withServer(program.command("redflags").description("find tests that a change disables, weakens or deletes"))
    .requiredOption("--repo <dir>", "a git repository, bare or not, or a folder in one")
    .requiredOption("--base <rev>", "what the change started from, or will be merged into")
    .option("--head <rev>", "the change's last commit", "HEAD")
    .option("--repository <name>", "with a token: its name in a workspace that has several")
    .addOption(new Option("--sarif", "print SARIF 2.1.0, for code scanning").conflicts("json"))
    .action(async (options) => (await import("../commands/redflags")).redflags(options));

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
    .action(async (options) => (await import("../commands/audit")).audit(options));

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
    .action(async (request, options) => (await import("../commands/verify")).verify(request, options));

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
    .action(async (plan, options) => (await import("../commands/gates")).gates(plan, options));

  program
    .command("minimize")
    .description("find the fewest tests that keep every kill of a mutation report")
    .requiredOption("--mutation <file>", "a report in the mutation-testing schema; - is standard input")
    .addOption(
      new Option("--time-limit <seconds>", "after this, the best set so far").default(10).argParser(parseSeconds),
    )
    .addOption(jsonOption())
    .action(async (options) => (await import("../commands/minimize")).minimize(options));
}
