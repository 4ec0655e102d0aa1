import type { Problem } from "@/lib/formats/problem";
import { listOf } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import { groupBy, unique } from "../../collections";
import type { LowValue } from "../categories";
import type { Helper, Observation, PlanItem } from "../plan";
import { type Findings, observe, type Route } from "./review";
import { placesOf, type Subject } from "./subjects";

const SECTIONS: Record<string, LowValue[]> = {
  Duplication: ["duplicated-coverage"],
  Parametrising: ["verbose-low-yield"],
  Mocks: ["unstable-mock"],
  Internals: ["implementation-detail-assertion"],
  Fixtures: ["over-specific-fixture"],
};
const OFTEN = 5;

const findingsIn = (items: PlanItem[], categories: string[]): PlanItem[] =>
  items.filter(({ category }) => categories.includes(category));

export function routeMaintainability(subjects: Subject[], items: PlanItem[], helpers: Helper[]): Route {
  const count = findingsIn(items, Object.values(SECTIONS).flat()).length;
  if (count > 0)
    return { need: "required", reason: `The value review has ${plural(count, "finding")} on how tests are built.` };
  if (subjects.some(({ anatomy }) => anatomy.mocks.length + anatomy.fixtures.length > 0))
    return { need: "optional", reason: "The targets have fixtures or mocks, with no finding against them." };
  if (helpers.length > 0) return { need: "optional", reason: "The targets use helpers in other files." };
  return { need: "not needed", reason: "The targets have no fixture, mock, helper or repetition." };
}

/** The same stand-in, written out in test after test. */
function repeatedMocks(subjects: Subject[]): Observation[] {
  const inline = subjects.flatMap((subject) =>
    subject.anatomy.mocks
      .filter(({ site, replaces }) => {
        const { start, end } = subject.anatomy.test;
        return replaces !== null && site.file === subject.place.file && start <= site.start && site.end <= end;
      })
      .map((mock) => ({ subject, mock })),
  );
  return [...groupBy(inline, ({ mock }) => `${mock.site.file}\0${mock.site.text}`).values()].flatMap((uses) => {
    const tests = unique(uses.map(({ subject }) => subject));
    const text = `${tests.length} tests set up the same mock of ${uses[0]?.mock.replaces}, which one fixture could do.`;
    return tests.length < OFTEN ? [] : observe(text, placesOf(tests));
  });
}

function describeHelper({ path, relation, importedBy }: Helper): Observation {
  if (relation === "directly related") return observe(`${path} is directly related: only the targets use it.`);
  if (relation === "shared") return observe(`${path} is shared: ${plural(importedBy.length, "file")} use it.`);
  return observe(`${path} may be used in ways that a search cannot follow, so it is treated as shared.`);
}

export function reviewMaintainability(
  route: Route,
  {
    subjects,
    items,
    helpers,
    problems,
  }: { subjects: Subject[]; items: PlanItem[]; helpers: Helper[]; problems: Problem[] },
): Findings {
  const sections = Object.fromEntries(
    Object.entries(SECTIONS).map(([title, categories]) => [
      title,
      findingsIn(items, categories)
        .sort((a, b) => b.tests.length - a.tests.length)
        .map(({ reason, tests, quotes }): Observation => ({ text: reason, tests, quote: quotes[0] ?? null })),
    ]),
  );
  sections.Mocks?.push(...repeatedMocks(subjects));
  sections.Helpers = helpers.map(describeHelper);

  // Where the plan changes tests, only the helpers of those tests can hold it up.
  const atStake = subjects.filter(({ item }) => route.need !== "required" || (item && item.action !== "keep"));
  const needed = new Set(unique(atStake.map(({ file }) => file)).flatMap(({ uses }) => uses));
  const unread = helpers.filter(({ path }) => needed.has(path) && problems.some(({ file }) => file === path));
  if (unread.length === 0) return { sections };
  const paths = listOf(unread.map(({ path }) => path));
  return { status: "BLOCKED", cause: `${paths}, where the targets have helpers, could not be read.`, sections };
}
