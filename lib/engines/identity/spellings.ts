import { folderOf } from "@/lib/formats/file-paths";
import type { Block, CodeSuite, CodeTest, Language, TestFile } from "@/lib/formats/test-code/model";
import { isInside } from "@/lib/formats/test-code/model";
import { groupBy, unique } from "../collections";

export interface Source {
  path: string;
  model: TestFile;
  /** A Java package or a Go import path. Empty if it is not known. */
  namespace: string;
}

/** One way in which a report may name a test. */
export interface Spelling {
  source: Source;
  test: CodeTest;
  /** The file that the runner found it through. For an inherited test, that is its heir's. */
  via: Source;
  heir: string;
  /** Flat, with `HOLE` wherever a value goes. */
  text: string;
}

export const HOLE = "\uE000";

/** Reports join titles in many ways, so none of the joints count. A space stands at each end. */
export function flat(language: Language, parts: string[]): string {
  const joined = language === "go" ? parts.join("/").replace(/\s/g, "_") : parts.join(" ");
  return ` ${joined} `.replace(/[\s\p{Cc}]+/gu, " ").replace(/ (?:[>›] )+/g, " ");
}

const withHoles = ({ title, pattern }: Block): string => pattern?.join(HOLE) ?? title;

function pathsOf({ language, suites }: TestFile, test: CodeTest): string[][] {
  const around = suites.filter((suite) => isInside(suite, test));
  // A testify suite is a name with no block.
  const chain = around.length === test.suite.length ? around.map(withHoles) : test.suite;
  const titles = unique([test.title, withHoles(test), test.displayName ?? test.title]);
  const chains = [chain];
  if (language === "java") {
    const shown = around.map(({ displayName, title }) => displayName ?? title);
    if (around.some(({ displayName }) => displayName)) chains.push(shown, shown.slice(-1));
    if (test.isRepeated)
      titles.push(...[test.title, test.displayName ?? test.title].map((name) => `${name}${HOLE}[${HOLE}`));
  }
  if (test.isShared && language === "javascript")
    chains.push(...[...chain, ""].map((_, at) => [HOLE, ...chain.slice(at)]));
  // The parameterized and ddt packages number their cases.
  if (test.isRepeated && language === "python") titles.push(`${test.title}_${HOLE}`);
  return chains.flatMap((outer) => titles.map((title) => [...outer, title]));
}

type Classes = Map<string, Source[]>;
const classKey = ({ model }: Source, name: string): string => `${model.language} ${name}`;

/** The files that define a class: the nearest, since imports are not followed. */
function homesOf(classes: Classes, from: Source, name: string): Source[] {
  const all = classes.get(classKey(from, name)) ?? [];
  const beside = all.filter(({ path }) => folderOf(path) === folderOf(from.path));
  if (from.model.language === "go") return beside;
  return [all.filter(({ path }) => path === from.path), beside, all].find(({ length }) => length > 0) ?? [];
}

function inheritedBy(classes: Classes, via: Source, suite: CodeSuite): Spelling[] {
  const spellings: Spelling[] = [];
  const path = [...suite.suite, suite.title];
  const taken = new Set(
    via.model.tests
      .filter((test) => isInside(suite, test))
      .map((test) => [...test.suite.slice(path.length), test.title].join("\0")),
  );
  const seen = new Set([`${via.path} ${suite.title}`]);
  const waiting = suite.inherits.map((name) => ({ from: via, name }));
  for (const { from, name } of waiting) {
    const found: string[] = [];
    for (const source of homesOf(classes, from, name).filter((home) => !seen.has(`${home.path} ${name}`))) {
      for (const test of source.model.tests.filter((other) => other.suite.includes(name))) {
        const depth = test.suite.indexOf(name) + 1;
        const own = [...test.suite.slice(depth), test.title].join("\0");
        if (taken.has(own)) continue;
        found.push(own);
        for (const parts of pathsOf(source.model, test).filter(({ length }) => length > depth))
          spellings.push({
            source,
            test,
            via,
            heir: suite.title,
            text: flat(via.model.language, [...path, ...parts.slice(depth)]),
          });
      }
      const bases = source.model.suites.filter(({ title }) => title === name).flatMap(({ inherits }) => inherits);
      waiting.push(...bases.map((base) => ({ from: source, name: base })));
    }
    for (const own of found) taken.add(own);
    for (const home of homesOf(classes, from, name)) seen.add(`${home.path} ${name}`);
  }
  return spellings;
}

export function spellingsOf(sources: Source[]): Spelling[] {
  const named = sources.flatMap((source) => {
    const { language, suites, tests } = source.model;
    const names =
      language === "javascript" ? [] : [...suites.map(({ title }) => title), ...tests.flatMap(({ suite }) => suite)];
    return unique(names).map((name) => ({ key: classKey(source, name), source }));
  });
  const classes = new Map(
    [...groupBy(named, ({ key }) => key)].map(([key, all]) => [key, all.map(({ source }) => source)]),
  );
  return sources.flatMap((source) => {
    const { model } = source;
    const own = model.tests.flatMap((test) =>
      unique(pathsOf(model, test).map((parts) => flat(model.language, parts))).map((text) => ({
        source,
        test,
        via: source,
        heir: "",
        text,
      })),
    );
    return [
      ...own,
      ...model.suites.flatMap((suite) => (suite.inherits.length > 0 ? inheritedBy(classes, source, suite) : [])),
    ];
  });
}
