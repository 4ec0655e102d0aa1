import { folderOf } from "@/lib/formats/file-paths";
import { escapePattern } from "@/lib/formats/text";
import { unique } from "../../collections";
import type { Invocation, Job, Runner } from "./runner";

const REPORTING = ["-json", "-count=1"];

const run = ({ subject }: Job, ...more: string[]): Invocation => ({
  args: [...REPORTING, ...more, `./${folderOf(subject.file)}`],
});

/** The first of a Go test's suites is its package, and the others are its parents. */
const levelsOf = ({ subject }: Job): string[] => [...subject.suite.slice(1), subject.title];

export const go: Runner = {
  name: "Go",
  groupName: "package",
  files: /_test\.go$/,
  named: /\bgo test\b/,
  configuration: /^go\.mod$/,
  command: ["go", "test"],
  reportsOnOutput: true,
  isListed: true,
  reporting: () => ({ args: REPORTING }),
  selecting: (files) => (files.length > 0 ? unique(files.map(({ file }) => `./${folderOf(file)}`)) : ["./..."]),
  alone: (job) =>
    run(
      job,
      `-run=${levelsOf(job)
        .map((level) => `^${escapePattern(level)}$`)
        .join("/")}`,
    ),
  group: (job) => run(job),
  shuffled: (job, seed) => run(job, `-shuffle=${seed}`),
  caveat: "Go shuffles top-level tests, not subtests.",
};
