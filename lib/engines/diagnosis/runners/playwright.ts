import { escapePattern } from "../locate";
import { type Invocation, type Job, type Runner, SCRIPTS, titlesPattern } from "./runner";

const run = ({ subject, out }: Job, ...more: string[]): Invocation => ({
  args: [
    // The file goes first, where `--project`, which takes a list, cannot swallow it.
    `(^|/)${escapePattern(subject.file)}$`,
    ...["--reporter=line,junit", "--retries=0", "--max-failures=0", ...more],
    ...(subject.variant ? [`--project=${subject.variant}`] : []),
  ],
  env: { PLAYWRIGHT_JUNIT_OUTPUT_NAME: `${out}/report.xml`, PLAYWRIGHT_JUNIT_OUTPUT_FILE: `${out}/report.xml` },
});

export const playwright: Runner = {
  name: "Playwright",
  groupName: "file",
  files: SCRIPTS,
  // A project's own fixtures often stand between a test and the import.
  inSource: /["']@playwright\/test["']|\btest\([^\n]{1,300}async \(\{[^}]{0,200}\b(?:page|browser)\b/,
  named: /\bplaywright[ /]test\b/,
  configuration: /^playwright\.config\./,
  command: ["playwright", "test"],
  installed: ["node_modules/.bin/playwright"],
  alone: (job) => run(job, "--workers=1", `--grep=${titlesPattern(job.subject)}(?:\\s+@\\S+)*\\s*$`),
  group: (job) => run(job, "--workers=1"),
  parallel: (job) => run(job, "--fully-parallel", "--workers=3"),
};
