import { type Command, Option } from "commander";
import { jsonOption, setOption, withServer } from "./options";

const KEY = 'a setting, as "winnow config list" names it';

export function declareRemoteCommands(program: Command): void {
  withServer(program.command("curate").description("draft a curation pass for review"))
    .argument("[task]", "a qa_curation task, such as FEAT-2026-0070/T05")
    .addOption(setOption())
    .action(async (task, options) => (await import("../commands/curate")).curate(task, options));

  withServer(program.command("emit").description("record the event for a merged pull request"))
    .argument("<pr-url>", "the address of the pull request")
    .option("--dry-run", "run the checks and show the event, without recording it")
    .action(async (url, options) => (await import("../commands/emit")).emit(url, options));

  const results = program.command("results").description("send test reports, or gate a build; inspect needs no server");
  results
    .command("inspect")
    .description("count what a report holds, with no server")
    .argument("<file>", "a test, mutation or coverage report; - is standard input")
    .addOption(jsonOption())
    .action(async (file, options) => (await import("../commands/results-inspect")).inspect(file, options));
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
    .action(async (reports, options) => (await import("../commands/results-upload")).upload(reports, options));
  withServer(results.command("gate").description("fail the build, but only for tests that are not in quarantine"))
    .argument("<reports...>", "files, folders or globs")
    .option("--repository <name>", "as for the upload")
    .option("--variant <label>", "as for the upload")
    .option("--root <dir>", "as for the upload")
    .addOption(new Option("--cache <dir>", "keeps the list for when Winnow cannot be reached").env("WINNOW_CACHE_DIR"))
    .action(async (reports, options) => (await import("../commands/results-gate")).gate(reports, options));

  const config = program.command("config").description("show or change a workspace's settings");
  const commands = () => import("../commands/config");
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
}
