import { escapePattern } from "@/lib/formats/text";
import { byPath, type Invocation, importOf, type Job, type Runner, SCRIPTS, type Subject } from "./runner";
import { withShuffler } from "./shuffle";

/**
 * For versions without `--test-random-seed`. Node hides its class of tests, but hands each one to async hooks. Those
 * that are started together are held back for a tick, and then started in the seed's order. A test's own subtests are
 * left alone, since they are cancelled if it ends first.
 */
const SHUFFLER = `const { setImmediate } = require("node:timers");
const hook = require("node:async_hooks").createHook({
  init(_id, type, _trigger, resource) {
    if (type !== "Test") return;
    hook.disable();
    let prototype = resource;
    while (!Object.hasOwn(prototype, "start")) prototype = Object.getPrototypeOf(prototype);
    const { start } = prototype;
    const held = [];
    const release = () => shuffle(held.splice(0), ({ test }) => test.name).forEach(({ test, resolve }) => resolve(start.call(test)));
    prototype.start = function () {
      if (this.parent.parent && this.parent.constructor.name !== "Suite") return start.call(this);
      return new Promise((resolve) => held.push({ test: this, resolve }) === 1 && setImmediate(release));
    };
  },
}).enable();
`;

const reporting = (out: string): Invocation => ({
  args: [
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=junit", `--test-reporter-destination=${out}/report.xml`],
  ],
});

const run = ({ subject, out }: Job, ...more: string[]): Invocation => ({
  args: [...reporting(out).args, ...more, `./${subject.file}`],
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
  reporting,
  selecting: byPath,
  alone: (job) => run(job, ...titlesToRun(job.subject).map((title) => `--test-name-pattern=^${escapePattern(title)}$`)),
  group: (job) => run(job),
  list: () => ["--help"],
  shuffled: (job, seed, help) =>
    help.includes("--test-random-seed")
      ? run(job, `--test-random-seed=${seed}`)
      : withShuffler(job, seed, SHUFFLER, (path) => run(job, `--require=${path}`)),
  caveat: "Tests that are awaited one by one keep their written order.",
};
