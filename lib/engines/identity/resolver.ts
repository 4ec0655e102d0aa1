import type { TestName } from "@/lib/formats/reports/report";
import type { CodeTest } from "@/lib/formats/test-code/model";
import { groupBy, unique, uniqueBy } from "../collections";
import { ANYWHERE, type Reading, readingsOf, stemOf } from "./readings";
import { flat, HOLE, type Source, type Spelling, spellingsOf } from "./spellings";
import { indexTemplates, valuesIn } from "./templates";

export interface Match {
  source: Source;
  test: CodeTest;
  /** Tells apart the results of one test: by its variant, the values in its title, and the class that inherits it. */
  instance: string;
  /** Its title in the code is only a hole, so any title would have matched. */
  isVague: boolean;
  /** The path from `test` down to a Go subtest that the code does not name. */
  below: string[];
}

/** The tests that fit a name best. More than one makes the name ambiguous. */
export type Resolver = (name: TestName) => Match[];

interface Candidate {
  spelling: Spelling;
  reading: Reading;
  values: string[];
}

function keepBest<T>(items: T[], ...scores: ((item: T) => number)[]): T[] {
  return scores.reduce((left, score) => {
    const best = left.reduce((most, item) => Math.max(most, score(item)), 0);
    return left.length > 1 ? left.filter((item) => score(item) === best) : left;
  }, items);
}

const fixedLength = ({ text }: Spelling): number => text.replaceAll(HOLE, "").length;
const fitOf = ({ reading, spelling }: Candidate): number =>
  reading.language === spelling.via.model.language ? reading.fit(spelling.via) : 0;

export function createResolver(sources: Source[]): Resolver {
  const spellings = spellingsOf(sources);
  const fixed = spellings.filter(({ text }) => !text.includes(HOLE));
  const byText = groupBy(fixed, ({ text }) => text);
  // Thousands of files may each have a test of one title.
  const byFile = groupBy(fixed, ({ via, text }) => stemOf(via.path) + text);
  const byTitle = groupBy(fixed, ({ test }) => test.title);
  const templatesLike = indexTemplates(spellings.filter(({ text }) => text.includes(HOLE)));
  const languages = unique(sources.map(({ model }) => model.language));
  const paths = new Set(sources.map(({ path }) => path));

  function spelledOut(reading: Reading): Candidate[] {
    const text = flat(reading.language, reading.parts);
    const found = reading.stem ? byFile.get(reading.stem + text) : byText.get(text);
    return found?.map((spelling) => ({ spelling, reading, values: [] })) ?? [];
  }

  function formatted(reading: Reading): Candidate[] {
    const text = flat(reading.language, reading.parts);
    return templatesLike(text).flatMap((spelling) => {
      const values = valuesIn(text, spelling.text);
      const isBaseless = spelling.text.replaceAll(HOLE, "").trim() === "" && reading.fit(spelling.via) === ANYWHERE;
      return values && !isBaseless ? { spelling, reading, values } : [];
    });
  }

  function best(readings: Reading[], name: TestName): Candidate[] {
    const fitting = (find: (reading: Reading) => Candidate[]): Candidate[] => readings.flatMap(find).filter(fitOf);
    const literal = fitting(spelledOut);
    const ranked = keepBest(
      literal.length > 0 ? literal : fitting(formatted),
      fitOf,
      ({ spelling }) => fixedLength(spelling),
      ({ spelling }) => Number(spelling.test.title === name.title),
    );
    return uniqueBy(ranked, ({ spelling }) => spelling.test);
  }

  const matchOf = (
    { spelling: { source, test, heir }, reading, values }: Candidate,
    name: TestName,
    below: string[] = [],
  ): Match => ({
    source,
    test,
    instance: [heir, ...values, reading.rest, name.variant, ...below].filter(Boolean).join("\0"),
    isVague: test.pattern?.join("").trim() === "",
    below,
  });

  /** Helpers start subtests too, and two tables in one test cannot be told apart. */
  function nearestParent(reading: Reading, name: TestName): Match[] {
    for (let depth = reading.parts.length - 1; depth > 0; depth--) {
      const [only, another] = best([{ ...reading, parts: reading.parts.slice(0, depth) }], name);
      if (only && !another) return [matchOf(only, name, reading.parts.slice(depth))];
    }
    return [];
  }

  return (name) => {
    const readings = readingsOf(name, languages, paths);
    const found = best(readings, name);
    const goReading = found.length === 1 ? undefined : readings.find(({ language }) => language === "go");
    const parents = goReading ? nearestParent(goReading, name) : [];
    if (parents.length > 0) return parents;
    // A CSV file may give a title and nothing else.
    const isBare = found.length === 0 && !name.file && name.suite.length === 0 && readings[0];
    const bare = isBare ? uniqueBy(byTitle.get(name.title) ?? [], ({ test }) => test) : [];
    return [...found, ...bare.map((spelling) => ({ spelling, reading: readings[0] as Reading, values: [] }))].map(
      (candidate) => matchOf(candidate, name),
    );
  };
}
