import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "@/testing/git-repository";
import { codeCommits, DAYS } from "./commits";
import { runsOn } from "./runs";
import { FLAKES } from "./story";

const FLAKY = FLAKES.flatMap(({ titles }) => titles);

test.each([11, 6, 0])("the demo's runs of %i days ago say what its code really does", async (day) => {
  const folder = mkdtempSync(join(tmpdir(), "winnow-demo-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { files } of codeCommits().slice(0, DAYS.indexOf(day) + 1)) writeFiles(folder, files);
  const reported = runsOn(day).flatMap(({ results }) => results);
  const imports = [...new Set(reported.map(({ file }) => `import "./${file}";\n`))];
  writeFiles(folder, { "all.js": imports.join("") });

  const env = day === 11 ? { MAPS_KEY: "set" } : {};
  const { stdout } = await execa("node", ["--test-reporter=tap", "all.js"], { cwd: folder, env, reject: false });
  const real = [...stdout.matchAll(/^ {4}(not )?ok \d+ - (.+?)( # SKIP.*)?$/gm)].map(([, failed, title, skipped]) => ({
    title,
    outcome: skipped ? "skipped" : failed ? "failed" : "passed",
  }));
  const steady = (results) =>
    results.filter(({ title }) => !FLAKY.includes(title)).map(({ title, outcome }) => `${title}: ${outcome}`);
  expect(steady(real)).toEqual(steady(reported));
});
