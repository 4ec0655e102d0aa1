import { groupBy, unique } from "@/lib/engines/collections";
import { folderPrefixOf } from "@/lib/formats/file-paths";
import { type CodeTest, isInside, pathKey } from "@/lib/formats/test-code/model";
import type { Code } from "../../test-code/shelf";

type Files = Map<string, Code>;

const leavesOf = ({ model: { tests } }: Code): CodeTest[] =>
  tests.filter((test, at) => !isInside(test, tests[at + 1] ?? test));

/** All of a file but its tests. */
function frameOf(code: Code | undefined): string {
  if (!code) return "";
  const leaves = leavesOf(code);
  const gaps = [0, ...leaves.map(({ end }) => end)].map((start, at) =>
    code.text.slice(start, leaves[at]?.start).trim(),
  );
  return gaps.filter(Boolean).join("\n");
}

function sameTests(before: Code, after: Code): CodeTest[] {
  const [olds, news] = [groupBy(leavesOf(before), pathKey), groupBy(leavesOf(after), pathKey)];
  const same = [...olds].flatMap(([key, [old, ...oldTwins]]) => {
    const [now, ...twins] = news.get(key) ?? [];
    if (!old || !now || oldTwins.length + twins.length > 0) return [];
    return before.text.slice(old.start, old.end) === after.text.slice(now.start, now.end) ? { old, now } : [];
  });
  // One test of each suite is kept, to show the rules what held there before.
  const suites = groupBy(same, ({ old }) => old.suite.join("\0")).values();
  return [...suites].flatMap((tests) => tests.slice(1).flatMap(({ old, now }) => [old, now]));
}

/** The tests of changed files that need no tracing, since neither they nor anything that they could use has changed. */
export function findUntouched(base: Files, head: Files): Set<CodeTest> {
  const reframed = unique([...base.keys(), ...head.keys()]).filter(
    (path) => frameOf(base.get(path)) !== frameOf(head.get(path)),
  );
  const mayUse = (path: string, { text, model }: Code, other: string): boolean => {
    const provider = (head.get(other) ?? base.get(other))?.model;
    if (provider?.language !== model.language) return false;
    if (model.language === "go") return folderPrefixOf(other) === folderPrefixOf(path);
    // A file of helpers may be reached through others.
    return other === path || provider.tests.length === 0 || text.includes(other.replace(/.*\/|\.\w+$/g, ""));
  };
  return new Set(
    [...head].flatMap(([path, after]) => {
      const before = base.get(path);
      return before && !reframed.some((other) => mayUse(path, after, other)) ? sameTests(before, after) : [];
    }),
  );
}
