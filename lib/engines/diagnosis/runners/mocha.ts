import { type Invocation, importOf, type Job, type Runner, SCRIPTS, titlesPattern } from "./runner";

const run = ({ subject, out }: Job, ...more: string[]): Invocation => ({
  args: ["--reporter=xunit", `--reporter-option=output=${out}/report.xml`, "--exit", ...more, `./${subject.file}`],
});

export const mocha: Runner = {
  name: "Mocha",
  groupName: "file",
  files: SCRIPTS,
  inSource: importOf("mocha"),
  named: /\bmocha(?:\s|$)/,
  configuration: /^\.mocharc\./,
  command: ["mocha"],
  installed: ["node_modules/.bin/mocha"],
  // With slashes around it, none inside can be taken for the start of flags.
  alone: (job) => run(job, `--grep=/${titlesPattern(job.subject)}\\s*$/`),
  group: (job) => run(job),
  caveat: "Mocha also runs the files that its configuration names under spec.",
};
