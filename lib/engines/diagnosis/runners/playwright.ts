import { escapePattern } from "@/lib/formats/text";
import { type Invocation, type Job, type Runner, SCRIPTS, type Source, titlesPattern } from "./runner";
import { withShuffler } from "./shuffle";

/**
 * Playwright's own `--shuffle` is recent, and keeps the order inside a file unless that is in parallel mode and has no
 * `beforeAll`. So each suite is shuffled as it is filled. Loaded as a reporter, the script passes itself on to the
 * workers, which read the file again.
 */
const SHUFFLER = `const Module = require("node:module");
const isSerial = (suite) => !!suite && (suite._parallelMode === "serial" || isSerial(suite.parent));
const patched = new Set();
function patch(path, exported) {
  if (!/playwright[^/]*.(?:test.)?lib.common.(?:test|index)[.]js$/.test(path)) return;
  const prototype = (exported.Suite ?? exported.test?.Suite)?.prototype;
  if (!prototype || patched.has(prototype)) return;
  patched.add(prototype);
  for (const name of ["_addTest", "_addSuite"]) {
    const add = prototype[name];
    prototype[name] = function (entry) {
      add.call(this, entry);
      if (this.location && !isSerial(this)) shuffle(this._entries, ({ title }) => title);
    };
  }
}
for (const [path, loaded] of Object.entries(require.cache)) patch(path, loaded.exports);
const { load } = Module.prototype;
Module.prototype.load = function (path) {
  load.call(this, path);
  patch(path, this.exports);
};
module.exports = class {
  constructor() {
    if (patched.size === 0) throw new Error("Winnow cannot shuffle the tests of this version of Playwright.");
    process.env.NODE_OPTIONS = (process.env.NODE_OPTIONS ?? "") + " --require " + JSON.stringify(__filename);
  }
  printsToStdio() { return false; }
};
`;

const REPORTERS = "--reporter=line,junit";

const patternOf = ({ file }: Source): string => `(^|/)${escapePattern(file)}$`;

const reporting = (out: string): Invocation => ({
  args: [REPORTERS],
  env: { PLAYWRIGHT_JUNIT_OUTPUT_NAME: `${out}/report.xml`, PLAYWRIGHT_JUNIT_OUTPUT_FILE: `${out}/report.xml` },
});

const run = ({ subject, out }: Job, ...more: string[]): Invocation => ({
  args: [
    // The file goes first, where `--project`, which takes a list, cannot swallow it.
    patternOf(subject),
    ...["--retries=0", "--max-failures=0", ...more],
    ...(subject.variant ? [`--project=${subject.variant}`] : []),
  ],
  env: reporting(out).env,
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
  reporting,
  selecting: (files) => files.map(patternOf),
  alone: (job) => run(job, REPORTERS, "--workers=1", `--grep=${titlesPattern(job.subject)}(?:\\s+@\\S+)*\\s*$`),
  group: (job) => run(job, REPORTERS, "--workers=1"),
  shuffled: (job, seed) => withShuffler(job, seed, SHUFFLER, (path) => run(job, `${REPORTERS},${path}`, "--workers=1")),
  parallel: (job) => run(job, REPORTERS, "--fully-parallel", "--workers=3"),
  caveat: "Tests in serial mode keep their written order.",
};
