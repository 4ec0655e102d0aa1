import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { resolveInside } from "@/lib/adapters/commands/confine";
import { endingOf } from "@/lib/engines/verification/steps/expect";
import { type SpecSummary, summariseSpec } from "@/lib/engines/verification/steps/playwright-report";
import { type Values, variablesFor } from "@/lib/engines/verification/steps/values";
import { jsonIn } from "@/lib/formats/verification/reply";
import { isRecord } from "@/lib/formats/yaml";
import { configurationOver } from "./playwright-config";
import type { Stage } from "./stage";

const CONFIGURATIONS = ["ts", "js", "mts", "mjs", "cts", "cjs"].map((extension) => `playwright.config.${extension}`);
const COMMAND =
  'cd "$SPEC_FOLDER" && "$PLAYWRIGHT" test "$SPEC" --config="$SPEC_CONFIG" --reporter=list,json --trace=on --output="$EVIDENCE_DIR/$SPEC_OUTPUT"';

function nearest(names: string[], place: string, top: string): string | null {
  const found = names.map((name) => join(place, name)).find(existsSync);
  return found ?? (place === top ? null : nearest(names, dirname(place), top));
}

async function isModule(file: string, top: string): Promise<boolean> {
  if (/\.[mc][jt]s$/.test(file)) return /\.m[jt]s$/.test(file);
  const manifest = nearest(["package.json"], file, top);
  const fields = manifest && jsonIn(await readFile(manifest, "utf8").catch(() => ""));
  return isRecord(fields) && fields.type === "module";
}

const failed = (problem: string): SpecSummary => ({ passed: 0, problems: [problem] });

/** With the repository's own Playwright, which is never downloaded. A spec is a file or a folder, and may end in `:line`. */
export async function runSpec(stage: Stage, spec: string, values: Values): Promise<SpecSummary> {
  const { repository, exchange } = stage.bench;
  const [, path = "", line = ""] = /^(.*?)(:\d+)?$/s.exec(spec) ?? [];
  const place = await resolveInside(repository, path);
  if (!place || !existsSync(place)) return failed(`the repository has no ${path}`);
  const program = nearest(["node_modules/.bin/playwright"], place, repository);
  if (!program) return failed("Playwright is not installed in the checkout; the set-up command can install it");
  const configuration = nearest(CONFIGURATIONS, place, repository);
  const folder = configuration ? dirname(configuration) : join(program, "../../..");

  const scratch = await mkdtemp(join(exchange, "playwright-"));
  const [standIn, report] = [join(scratch, "playwright.config.mjs"), join(scratch, "report.json")];
  await writeFile(
    standIn,
    configurationOver(folder, configuration, await isModule(configuration ?? folder, repository)),
  );
  stage.note(`Playwright runs ${spec}, with ${configuration ? basename(configuration) : "no configuration"}.`);
  const reply = await stage.run(COMMAND, {
    env: {
      ...variablesFor(values),
      ...{ PLAYWRIGHT: program, PLAYWRIGHT_JSON_OUTPUT_NAME: report },
      ...{ SPEC_FOLDER: folder, SPEC_CONFIG: standIn, SPEC_OUTPUT: basename(scratch) },
      // Playwright reads it as a pattern.
      SPEC: `${place.replace(/[^\w/-]/g, "\\$&")}(?=/|$)${line}`,
    },
  });
  const summary = summariseSpec(await readFile(report, "utf8").catch(() => ""));
  await rm(scratch, { recursive: true, force: true });
  if (summary && (reply.exitCode === 0 || summary.problems.length > 0)) return summary;
  return failed(`Playwright ${endingOf(reply)}: ${reply.stderr || reply.stdout || "it wrote nothing"}`);
}
