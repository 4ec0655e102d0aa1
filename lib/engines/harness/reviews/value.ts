import type { Problem } from "@/lib/formats/problem";
import { listOf } from "@/lib/formats/sentence";
import { plural } from "@/lib/formats/text";
import { groupBy, unique } from "../../collections";
import { CATEGORY_LABELS, LOW_VALUE } from "../categories";
import type { Behaviour } from "../plan";
import { type Findings, observe } from "./review";
import { placesOf, type Subject } from "./subjects";

const SHORTFALLS = { none: "no running test checks it", weak: "its tests would pass for many wrong results" };

export function reviewValue(subjects: Subject[], behaviours: Behaviour[], problems: Problem[]): Findings {
  if (subjects.length === 0 && problems.length > 0) {
    const files = listOf(unique(problems.map(({ file }) => file)));
    return { status: "BLOCKED", cause: `There is no test to review, because ${files} could not be read.` };
  }
  if (subjects.length === 0)
    return { status: "NEEDS_CLARIFICATION", cause: "The targets hold no test. Which files should be reviewed?" };

  const categories = [
    ...groupBy(subjects, ({ item, value }) => item?.category ?? value.category ?? "trivial-assertion"),
  ];
  const tally = (isLow: boolean) =>
    categories
      .filter(([category]) => category in LOW_VALUE === isLow)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([category, tests]) =>
        observe(`${CATEGORY_LABELS[category]}: ${plural(tests.length, "test")}.`, isLow ? placesOf(tests) : []),
      );
  return {
    sections: {
      "Low value": tally(true),
      "High value": tally(false),
      "Poorly protected": behaviours.flatMap(({ name, coverage, tests }) =>
        coverage === "good" ? [] : observe(`${name}: ${SHORTFALLS[coverage]}.`, tests),
      ),
    },
  };
}
