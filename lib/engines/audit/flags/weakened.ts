import type { Routine } from "@/lib/formats/test-code/anatomy/model";
import { contains } from "@/lib/formats/test-code/model";
import { groupBy, memoize, unique, uniqueBy } from "../../collections";
import { changedCall, type Loss, type Survivor, textOf } from "./accepts/loss";
import { lossesOf } from "./accepts/losses";
import { replacedMatchers } from "./accepts/matchers";
import { reachable } from "./accepts/reach";
import { surroundingsOf } from "./accepts/surroundings";
import type { Change, Rule, Version } from "./change";
import { isCommentedOut } from "./disabled/remains";
import type { Sighting } from "./finding";
import { scriptsOf } from "./scripts";

const isRun = ({ anatomy: { test } }: Version): boolean => !test.skip || test.skip.isConditional;

/** The helper in which the check was changed. Null where the test now calls it differently, or not at all. */
function helperOf({ was, now }: Loss, { before, after }: Survivor): Routine | null {
  const find = ({ anatomy }: Version): Routine | undefined =>
    [...anatomy.helpers, ...anatomy.fixtures].find(({ name }) => name === was.via.at(-1));
  const [old, next] = [find(before), find(after)];
  const isStillThere =
    !now && after.anatomy.assertions.some(({ site, via }) => site.text === was.site.text && via.at(-1) === next?.name);
  const isChanged = old && next && old.site.text !== next.site.text && !isStillThere;
  return isChanged ? next : null;
}

/** Where a helper is as it was, what a reviewer needs to see is the test's call to it. */
function asWritten(loss: Loss, { before, after }: Survivor): Loss {
  const [name] = loss.was.via;
  const site = name === undefined ? undefined : changedCall(name, before, after);
  if (name === undefined || !site) return loss;
  const { now } = loss;
  const isThroughHelper =
    now && after.anatomy.helpers.some((each) => each.site.file === now.file && contains(each.site, now));
  return {
    ...loss,
    was: { site, via: [] },
    now: isThroughHelper ? (changedCall(name, after, before) ?? null) : now,
  };
}

interface Found {
  loss: Loss;
  survivor: Survivor;
  helper: Routine | null;
}

/** `group` holds the losses of one place: a changed check, or else all that one test or helper dropped. */
function sightingOf(group: Found[]): Sighting {
  const [{ loss, survivor, helper }] = group as [Found];
  const { file, anatomy } = survivor.after;
  const isOwn = loss.was.via.length === 0;
  const place = (helper || isOwn ? loss.now : null) ?? helper?.site ?? { file: file.path, line: anatomy.test.line };
  const checks = uniqueBy(group, (each) => each.loss.was.site.start).map((each) =>
    textOf(each.loss.was.site, each.survivor.before),
  );
  const users = unique(group.map((each) => each.survivor)).length;
  const who = helper ? `The helper ${helper.name}${users > 1 ? `, which ${users} tests use,` : ""}` : "The test";
  const more = checks.length > 1 ? ` In all, ${checks.length} checks are ${loss.now ? "looser" : "gone"}.` : "";
  return {
    file: place.file,
    line: place.line,
    test: anatomy.test.title,
    suite: anatomy.test.suite,
    message: `${who} ${loss.words}.${more}`,
    before: checks.join("\n"),
    after: loss.now ? textOf(loss.now, survivor.after) : "",
    ...(loss.isNote ? { verdict: "NOTE" } : {}),
  };
}

function placeOf({ loss, helper, survivor: { after } }: Found): string {
  const { file, start } = loss.now ?? helper?.site ?? { file: after.file.path, start: after.anatomy.test.start };
  return `${file}:${start}:${helper || loss.was.via.length === 0 ? "" : after.anatomy.test.start}`;
}

/** The same for one loss that several tests see in their own text. Each test's loss through a helper is its own. */
const originOf = (found: Found): unknown =>
  found.loss.was.via.length > 0 ? found : `${found.loss.was.site.file}:${found.loss.was.site.start}`;

/** The check left with a subtest that is commented out, which is RF-1's concern. */
function isOfDisabledSubtest({ was, now }: Loss, { before, after }: Survivor, change: Change): boolean {
  return (
    !now &&
    change.pairs.some(
      ({ before: subtest, after: heir }) =>
        !heir &&
        subtest?.file === before.file &&
        was.site.file === before.file.path &&
        contains(subtest.anatomy.test, was.site) &&
        isCommentedOut(subtest, after.file.path, change.after),
    )
  );
}

function find(change: Change): Sighting[] {
  const surroundings = memoize(surroundingsOf);
  const found = [...change.pairs, ...scriptsOf(change)].flatMap(({ before, after }) => {
    if (!before || !after || !isRun(before) || !isRun(after)) return [];
    const survivor = { before: reachable(before), after: reachable(after), around: surroundings(change) };
    // A script may hold tests that Winnow cannot tell apart, so a check that left it may be a deleted test.
    const losses = lossesOf(survivor)
      .filter(({ now }) => now || after.anatomy !== after.file.script)
      .filter((loss) => !isOfDisabledSubtest(loss, survivor, change));
    return losses.map((loss) => {
      const helper = helperOf(loss, survivor);
      return { loss: helper ? loss : asWritten(loss, survivor), survivor, helper };
    });
  });
  // A subtest's checks are its parent's too. The subtest comes later, and is the better name for them.
  const own = uniqueBy(found.toReversed(), originOf).toReversed();
  return [...[...groupBy(own, placeOf).values()].map(sightingOf), ...replacedMatchers(change)];
}

export const weakened: Rule = { flag: "RF-2", find };
