import { goName, nameFromPath, splitParameters, withVariant } from "../names";
import type { Repeats } from "../repeats";
import type { TestName } from "../report";

export interface Suite {
  name: string;
  /** Its own, or else that of the suite around it. */
  file: string;
  hostname: string;
}

/** All that a report says about the name of a `<testcase>`. */
export interface Case {
  name: string;
  classname: string;
  file: string;
  /** The innermost. */
  suite: Suite;
  /** The names of the suites around it, outermost first. */
  path: string[];
  root: { name: string; hasId: boolean };
}

interface Dialect {
  repeats: Repeats;
  /** Returns nothing for a case that another runner wrote. */
  name(it: Case): TestName | false;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|php|feature|bats|t)$|\/.*\.(?:go|java|kt|exs|rs|dart|cs|cpp)$/;
const NESTED_CLASS = /\b\$(?=[A-Z])/;
const BROWSER = /^(?:(?:mobile|desktop|google|microsoft) )?(?:chrome|chromium|firefox|webkit|safari|(?:ms)?edge)$/i;

const playwright: Dialect = {
  repeats: "attempts",
  name({ name, classname, suite, root }) {
    if (!SCRIPT.test(suite.name)) return false;
    // In early versions the classname holds the project and the whole path.
    const old = /^(?:\[(.*?)\] › )?\S.*?:\d+:\d+ › (.*)$/s.exec(classname);
    if (old) return nameFromPath(suite.name, (old[2] as string).split(" › "), old[1]);
    const isOwn = root.hasId || name.includes(" › ") || BROWSER.test(suite.hostname);
    if (classname !== suite.name || root.name === "vitest tests" || !isOwn) return false;
    const project = `[${suite.hostname}] `;
    const titles = name.startsWith(project) ? name.slice(project.length) : name;
    return nameFromPath(classname, titles.split(" › "), suite.hostname);
  },
};

const vitest: Dialect = {
  repeats: "namesakes",
  name: ({ name, classname, suite, root }) =>
    SCRIPT.test(suite.name) &&
    (root.name === "vitest tests" || classname === suite.name || (!classname && name.includes(" > "))) &&
    nameFromPath(suite.name, name.split(" > ")),
};

/** Node gives every case one classname, and every suite a hostname. */
const isNode = ({ classname, suite, path, root }: Case): boolean =>
  classname === "test" && root.name === "" && (path.length === 0 || suite.hostname !== "");

/** Their suites nest as the describe blocks do. */
const nodeOrBun: Dialect = {
  repeats: "namesakes",
  name: (it) =>
    (isNode(it) || it.root.name === "bun test") &&
    nameFromPath(it.file, [...it.path.filter((part) => part !== it.file), it.name]),
};

const GO_TEST = /^(?:Test|Example|Benchmark|Fuzz)[\p{L}\w]*(?:\/\S*)?$/u;
/** An import path, or a name that is not a class's. */
const GO_PACKAGE = /^(?:\S+\/[\w.-]+|[a-z][a-z\d_.-]*)$/;

/** Either attribute may hold only the end of the package's path. */
const go: Dialect = {
  repeats: "attempts",
  name({ name, classname, suite }) {
    if (!GO_TEST.test(name)) return false;
    const [short, long] = classname.length < suite.name.length ? [classname, suite.name] : [suite.name, classname];
    return long.endsWith(short) && GO_PACKAGE.test(long) && goName(long, name);
  },
};

const PYTHON_TEST_MODULE = /(?:^|\.)(?:test_\w+|\w+_test|tests)(?:\.[A-Z]\w*)*$/;

function pythonName({ name, classname, file }: Case): TestName {
  const parts = classname.split(".");
  const classesFrom = parts.findLastIndex((part) => !/^[A-Z]/.test(part)) + 1;
  // For an inherited test, the `file` attribute names the base class's module.
  const module = parts.slice(0, classesFrom).join("/");
  return { file: module ? `${module}.py` : file, suite: parts.slice(classesFrom), ...splitParameters(name) };
}

const isPytest = ({ suite, root }: Case): boolean => suite.name === "pytest" || root.name === "pytest tests";

const pytest: Dialect = { repeats: "empty-attempts", name: (it) => isPytest(it) && pythonName(it) };

const otherPython: Dialect = {
  repeats: "unknown",
  name: (it) =>
    it.name.startsWith("test") &&
    (it.file ? it.file.endsWith(".py") : it.name.startsWith("test_") && PYTHON_TEST_MODULE.test(it.classname)) &&
    pythonName(it),
};

/** By default jest-junit joins every title with spaces, and names the suite after the first describe block. */
const jest: Dialect = {
  repeats: "namesakes",
  name({ name, classname, file, suite, root }) {
    if (root.name !== "jest tests" && !(classname === name && name.includes(" "))) return false;
    const place = file || [suite.name, classname].find((part) => part !== name && SCRIPT.test(part)) || "";
    if (![name, place, ""].includes(classname)) return nameFromPath(place, [classname, name]);
    const isInSuite = name.startsWith(`${suite.name} `);
    return nameFromPath(place, isInSuite ? [suite.name, name.slice(suite.name.length)] : [name]);
  },
};

/** One of the two attributes is the title, and the other has the describe blocks before it. */
const mocha: Dialect = {
  repeats: "namesakes",
  name({ name, classname, file, root }) {
    if (root.name !== "Mocha Tests") return false;
    const [title, whole] = classname.length < name.length ? [classname, name] : [name, classname];
    const hasBoth = title !== "" && ` ${whole}`.endsWith(` ${title}`);
    return nameFromPath(file, hasBoth ? [whole.slice(0, -title.length), title] : [classname, name]);
  },
};

/** Its classname only repeats the file. */
const rspec: Dialect = {
  repeats: "namesakes",
  name: ({ name, file }) => file.endsWith("_spec.rb") && nameFromPath(file, [name]),
};

function commonName({ name, classname, file, path }: Case): TestName {
  const owner = classname ? classname.split(NESTED_CLASS) : path;
  const ownFile = file || owner.find((part) => SOURCE_FILE.test(part)) || "";
  const own = classname && name.startsWith(`${classname}.`) ? name.slice(classname.length + 1) : name;
  return { file: ownFile, suite: owner.filter((part) => part !== ownFile), ...splitParameters(own) };
}

/** Each browser may have a file of its own, so this cannot wait for a name to repeat. */
const inBrowser = (name: TestName, { suite }: Case): TestName =>
  BROWSER.test(suite.hostname) ? withVariant(name, suite.hostname) : name;

const DIALECTS = [pytest, playwright, vitest, mocha, nodeOrBun, rspec, jest, go, otherPython];

export function nameOfCase(it: Case): { name: TestName; repeats: Repeats } {
  for (const dialect of DIALECTS) {
    const name = dialect.name(it);
    if (name) return { name: dialect === playwright ? name : inBrowser(name, it), repeats: dialect.repeats };
  }
  return { name: inBrowser(commonName(it), it), repeats: "unknown" };
}
