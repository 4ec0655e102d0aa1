import { qualifyCovers } from "@/lib/formats/covers";
import type { PlanTest } from "@/lib/formats/plan";
import { memoize } from "../collections";
import { haveSameCommands } from "./duplicates/operation";
import { outcomeOf } from "./duplicates/outcome";
import { extendsOutcome } from "./duplicates/same-outcome";
import { filesWrittenByCommand, replaceFileNames, scriptOf } from "./duplicates/script";
import type { SuiteTest } from "./finding";

/** `original` is the survivor as its plan has it; `current` already holds the group's earlier members. */
export interface Survivor {
  original: SuiteTest;
  current: PlanTest;
}

function joinCovers({ original, current }: Survivor, other: SuiteTest): string {
  const added =
    other.feature === original.feature ? other.entry.covers : qualifyCovers(other.entry.covers, other.feature);
  const [kept, part] = [current.covers.trim(), added.trim()];
  return `; ${kept}; `.includes(`; ${part}; `) ? current.covers : `${kept}; ${part}`;
}

/** Length decides only between texts that check the same: a wordier one must not displace one that checks more. */
function saysMore(candidate: PlanTest, current: PlanTest): boolean {
  const [theirs, ours] = [outcomeOf(candidate), outcomeOf(current)];
  const [coversOurs, isCovered] = [extendsOutcome(theirs, ours), extendsOutcome(ours, theirs)];
  return coversOurs === isCovered ? candidate.expected.length > current.expected.length : coversOurs;
}

const mergesInto = memoize((_current: PlanTest) => new WeakMap<PlanTest, PlanTest>());

/** Every rescan asks for the same merges again, so they are kept for as long as both entries are. */
export function mergeDuplicate(survivor: Survivor, other: SuiteTest): PlanTest {
  const merges = mergesInto(survivor.current);
  const merged = merges.get(other.entry) ?? mergeAfresh(survivor, other);
  merges.set(other.entry, merged);
  return merged;
}

function mergeAfresh(survivor: Survivor, other: SuiteTest): PlanTest {
  const { original, current } = survivor;
  const isRepeat = haveSameCommands(original.entry, other.entry);
  const keptFiles = scriptOf(original.entry).scratchFiles;
  const renamed = new Map(scriptOf(other.entry).scratchFiles.map((file, index) => [file, keptFiles[index] ?? file]));
  const expected = isRepeat ? replaceFileNames(other.entry.expected, renamed) : other.entry.expected;
  const commands = isRepeat ? current.commands : [...current.commands, ...other.entry.commands];
  const isBetter =
    expected !== current.expected && saysMore({ ...current, commands, expected }, { ...current, commands });
  return {
    ...current,
    covers: joinCovers(survivor, other),
    commands,
    expected: isBetter ? expected : current.expected,
  };
}

/** Both expectations are judged after both sequences, so the second must not overwrite the first one's files. */
function freeNames(other: PlanTest, current: PlanTest): Map<string, string> {
  const theirs = scriptOf(other).scratchFiles;
  const ours = new Set(theirs.length === 0 ? [] : current.commands.flatMap(filesWrittenByCommand));
  const taken = new Set([...theirs, ...ours]);
  const renamed = new Map<string, string>();
  for (const file of theirs.filter((name) => ours.has(name) && /\.\w+$/.test(name))) {
    let number = 2;
    const numbered = (): string => file.replace(/\.\w+$/, `-${number}$&`);
    while (taken.has(numbered())) number++;
    renamed.set(file, numbered());
    taken.add(numbered());
  }
  return renamed;
}

export function consolidate(survivor: Survivor, other: SuiteTest): PlanTest {
  const { current } = survivor;
  const renamed = freeNames(other.entry, current);
  const kept = current.expected.trim();
  return {
    ...current,
    covers: joinCovers(survivor, other),
    commands: [...current.commands, ...other.entry.commands.map((command) => replaceFileNames(command, renamed))],
    expected: `${kept}${/[.;!]$/.test(kept) ? "" : "."} ${replaceFileNames(other.entry.expected.trim(), renamed)}`,
  };
}
