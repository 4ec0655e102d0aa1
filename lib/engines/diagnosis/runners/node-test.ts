import { escapePattern } from "../locate";
import { type Invocation, importOf, type Job, type Runner, SCRIPTS, type Subject } from "./runner";

const run = ({ subject, out }: Job, ...more: string[]): Invocation => ({
  args: [
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=junit", `--test-reporter-destination=${out}/report.xml`],
    ...[...more, `./${subject.file}`],
  ],
});

/** Node 20 matches a test's own title. A subtest exists only once its parents run, unlike a test in a `describe`. */
function titlesToRun({ suite, title, source }: Subject): string[] {
  const isSuite = (name: string): boolean =>
    new RegExp(`\\b(?:describe|suite)(?:\\.\\w+)?\\(\\s*["'\`]${escapePattern(name)}["'\`]`).test(source);
  return [...suite.filter((name) => !isSuite(name)), title];
}

export const nodeTest: Runner = {
  name: "node:test",
  groupName: "file",
  files: SCRIPTS,
  inSource: importOf("node:test"),
  named: /\s--test(?:\s|$)/,
  command: ["node", "--test"],
  alone: (job) => run(job, ...titlesToRun(job.subject).map((title) => `--test-name-pattern=^${escapePattern(title)}$`)),
  group: (job) => run(job),
};
