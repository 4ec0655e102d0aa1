import { folderOf } from "@/lib/formats/file-paths";
import { placeKey } from "@/lib/formats/test-code/place";
import { compareText } from "@/lib/formats/text";
import { groupBy, uniqueBy } from "../../collections";
import { type Category, HIGH_VALUE, type HighValue } from "../categories";
import { type Check, intentOf } from "../high-value/checks";
import { ruleOf } from "../high-value/rule";
import type { Behaviour } from "../plan";
import { resolveFrom } from "./resolve";
import type { Subject } from "./subjects";

interface Link {
  subject: Subject;
  check: Check;
  name: string;
  /** Tells apart units of one name in different modules. */
  home: string;
}

const PRIORITY = Object.keys(HIGH_VALUE) as HighValue[];
const RATINGS: Behaviour["coverage"][] = ["none", "weak", "good"];
/** A unit that more files check is a way in, such as `GET /` or `parse`, and each file has its own rule behind it. */
const MOST_FILES = 3;
const BRITTLE: (Category | undefined)[] = ["implementation-detail-assertion", "unstable-mock", "over-specific-fixture"];

function homeOf({ source }: Check, path: string): string {
  if (source === null) return folderOf(path);
  return /^\.\.?(?:\/|$)/.test(source) ? resolveFrom(path, source).replace(/\.[cm]?[jt]sx?$/, "") : source;
}

function linksOf(subject: Subject): Link[] {
  const { checks, anatomy, file } = subject;
  // A test that is to be rewritten shows a behaviour that someone meant to protect.
  const intent = checks.length === 0 && subject.item?.action !== "delete" && intentOf(anatomy);
  // Beside a firm check, a loose one is mostly a step on the way, such as that set-up gave no error.
  const firm = checks.filter(({ isLoose, outcome }) => !isLoose || outcome === "calls");
  return (intent ? [intent] : firm.length > 0 ? firm : checks).map((check) => ({
    subject,
    check,
    name: ruleOf(check, file.path, anatomy),
    home: homeOf(check, file.path),
  }));
}

/** That of most of its tests, since one test of an edge case does not make the whole rule one. */
function categoryOf(links: Link[]): HighValue {
  const votes = groupBy(links, ({ subject }) => subject.value.category);
  const count = (category: HighValue): number => votes.get(category)?.length ?? 0;
  const [first] = PRIORITY.filter(count).sort((a, b) => count(b) - count(a));
  return first ?? "critical-business-logic";
}

function behaviourOf(name: string, links: Link[]): Behaviour {
  const live = links.filter(({ subject }) => {
    const isMeantToSurvive = subject.value.category !== null && subject.item?.category !== "trivial-assertion";
    return !subject.isSkipped && (subject.checks.length > 0 || isMeantToSurvive);
  });
  const isFirm = live.some(({ check, subject }) => !check.isLoose && !BRITTLE.includes(subject.item?.category));
  // Whatever a duplicate protects, so does the test that covers it, however each spells its checks.
  const tests = live.flatMap(({ subject: { place, item } }) =>
    item?.category === "duplicated-coverage" && item.coveredBy ? [place, item.coveredBy] : [place],
  );
  return {
    name,
    category: categoryOf(uniqueBy(links, ({ subject }) => subject)),
    coverage: isFirm ? "good" : live.length > 0 ? "weak" : "none",
    tests: uniqueBy(tests, placeKey),
  };
}

/** The least protected first, then by priority. */
export const byConcern = (a: Behaviour, b: Behaviour): number =>
  RATINGS.indexOf(a.coverage) - RATINGS.indexOf(b.coverage) ||
  PRIORITY.indexOf(a.category) - PRIORITY.indexOf(b.category) ||
  b.tests.length - a.tests.length ||
  compareText(a.name, b.name);

export function behavioursOf(subjects: Subject[]): Behaviour[] {
  return [...groupBy(subjects.flatMap(linksOf), ({ name }) => name)].flatMap(([name, namesakes]) => {
    const homes = [...groupBy(namesakes, ({ home }) => home)];
    return homes.flatMap(([home, links]) => {
      const files = [...groupBy(links, ({ subject }) => subject.place.file)];
      if (files.length > MOST_FILES) return files.map(([file, own]) => behaviourOf(`${name} (${file})`, own));
      return behaviourOf(homes.length > 1 && home ? `${name} (${home})` : name, links);
    });
  });
}
