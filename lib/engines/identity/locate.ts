import type { CodeTest } from "@/lib/formats/test-code/model";
import { groupBy, uniqueBy } from "../collections";
import type { CodePlace, KnownTest } from "../health/history";
import type { Lapse } from "./lapse";
import { testKey } from "./moves";
import type { Past } from "./past";
import { createResolver, type Match } from "./resolver";
import type { Source } from "./spellings";

export interface Standing {
  place: CodePlace | null;
  lapse: Lapse | null;
  isUnmatched?: boolean | null;
}

export type StoredTest = KnownTest & Standing;

export interface Located extends Standing {
  id: number;
  /** Shared by the names of one variant of one test. Null where the code says nothing of the name. */
  identity: string | null;
  /** The code had this name once, and has another now. */
  isFormer: boolean;
}

export interface Code {
  sources: Source[];
  /** The paths of the files that did not parse. */
  unreadable: Set<string>;
  namespaceOf(source: Omit<Source, "namespace">): string;
}

export interface Locator {
  /** Whether older commits might explain more. */
  hasQuestions(past: Past): boolean;
  locate(past: Past): { located: Located[]; testsWithoutResult: number };
}

/** A subtest that the code does not name keeps its own title, so that no edit takes its parent for it. */
function placeOf(file: string, { suite, title, line }: CodeTest, below: string[]): CodePlace {
  const path = [...suite, title, ...below];
  return { file, suite: path.slice(0, -1), title: path.at(-1) as string, line };
}

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** `firstNew` is the first id that has not been looked for before. */
export function createLocator(code: Code, tests: StoredTest[], firstNew: number): Locator {
  const resolve = createResolver(code.sources);
  const matches = new Map(tests.map((test) => [test, resolve(test)]));
  const all = code.sources.flatMap(({ path, model }) => model.tests.map((test) => ({ path, test })));
  const living = groupBy(all, ({ path, test }) => testKey(path, test));
  const heirs = code.sources.filter(({ model }) => model.suites.some(({ inherits }) => inherits.length > 0));

  function inCode(stored: StoredTest, past: Past, path: string, test: CodeTest, { instance, below }: Match): Located {
    const known = stored.lapse?.kind === "skipped" ? stored.lapse.change : null;
    const change = past.skips.get(testKey(path, test)) ?? known;
    return {
      id: stored.id,
      identity: `${testKey(path, test)}\0${test.line}\0${instance}`,
      isFormer: false,
      place: placeOf(path, test, below),
      lapse: test.skip && { kind: "skipped", ...test.skip, change },
    };
  }

  function inPast(stored: StoredTest, past: Past, old: Match[]): Located | null {
    const match = only(uniqueBy(old, ({ test }) => past.fates.get(test)?.key));
    const fate = match && past.fates.get(match.test);
    if (!match || !fate) return null;
    if (!fate.removal) {
      const now = only(living.get(fate.key) ?? []);
      return now ? { ...inCode(stored, past, now.path, now.test, match), isFormer: true } : null;
    }
    const { path, test, change } = fate.removal;
    return {
      id: stored.id,
      identity: `${fate.key}\0\0${match.instance}`,
      isFormer: fate.key !== testKey(match.source.path, match.test),
      place: null,
      lapse: { kind: "removed", place: placeOf(path, test, match.below), change },
    };
  }

  function unexplained({ id, place, lapse }: StoredTest, isAmbiguous: boolean): Located {
    const nothing = { id, identity: null, isFormer: false };
    if (place && code.unreadable.has(place.file)) return { ...nothing, place, lapse };
    if (isAmbiguous) return { ...nothing, place: null, lapse: null };
    return { ...nothing, place: null, lapse: place ? { kind: "removed", place, change: null } : lapse };
  }

  function locateAll(past: Past): Located[] {
    const resolveOld = createResolver([
      ...past.sources.map((source) => ({ ...source, namespace: code.namespaceOf(source) })),
      ...heirs.map((source) => ({ ...source, model: { ...source.model, tests: [] } })),
    ]);
    return tests.map((stored) => {
      const found = matches.get(stored) ?? [];
      const now = only(found);
      const isLoose = now !== undefined && (now.isVague || now.below.length > 0);
      const isUnread = stored.place !== null && code.unreadable.has(stored.place.file);
      if (found.length > 1 || isUnread) return unexplained(stored, true);
      if (now && !isLoose) return inCode(stored, past, now.source.path, now.test, now);

      const old = inPast(
        stored,
        past,
        resolveOld(stored).filter(({ isVague, below }) => !now || (!isVague && below.length === 0)),
      );
      // A title that went into a table is still in the code, though the code no longer spells it.
      if (old && (old.place || !now || now.below.length > 0)) return old;
      const isSettled = stored.continuesAs !== null || (stored.lapse?.kind === "removed" && now?.below.length);
      return now && !isSettled ? inCode(stored, past, now.source.path, now.test, now) : unexplained(stored, false);
    });
  }

  return {
    hasQuestions: (past) =>
      locateAll(past).some(({ identity, place, lapse }, index) => {
        const stored = tests[index] as StoredTest;
        if (lapse?.kind === "skipped") return !lapse.change && stored.lapse?.kind !== "skipped";
        const isAmbiguous = (matches.get(stored)?.length ?? 0) > 1;
        return !identity && !place && !isAmbiguous && (stored.id >= firstNew || stored.place !== null);
      }),
    locate(past) {
      // In a repository of other languages, names are all that there is to go by.
      const located = locateAll(past).map((name) => ({
        ...name,
        isUnmatched: all.length > 0 && !name.place && !name.lapse,
      }));
      const reported = new Set(located.map(({ place }) => place && `${place.file}:${place.line}`));
      return {
        located,
        testsWithoutResult: all.filter(({ path, test }) => !reported.has(`${path}:${test.line}`)).length,
      };
    },
  };
}
