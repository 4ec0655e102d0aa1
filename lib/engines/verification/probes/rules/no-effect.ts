import { isRead, isSignIn, methodOf } from "../actions";
import { Untellable } from "../model";
import { type Effect, effectOf } from "../oracle/effect";
import { isMissing } from "../oracle/outcome";
import type { Sent } from "../player";
import type { Reading } from "../readers";
import type { Trial } from "../trial";
import { emptyVariants, hugeVariants, rangeVariants, unknownVariants } from "../variants";
import type { Rule } from "./rule";

const PATIENCE = 4;

/** A write may be queued, so one that seems lost is looked for again. */
async function settledEffect(trial: Trial, write: Sent, before: Reading[], readings: Reading[]): Promise<Effect> {
  let effect = effectOf(write, before, readings);
  for (let looks = 0; effect?.isSeen === false && looks < PATIENCE; looks++) {
    await trial.subject.settle();
    effect = effectOf(write, before, await trial.read(write));
  }
  return effect;
}

/** An odd input may be dropped in silence where a usual one is stored. */
async function tryOddWrites(trial: Trial): Promise<void> {
  const { action, readings: usual } = await trial.control();
  const variants = [unknownVariants, emptyVariants, rangeVariants, hugeVariants].flatMap((variantsOf) =>
    variantsOf(action),
  );
  const isUpdate = /PUT|PATCH/.test(methodOf(action) ?? "");
  let before = usual;
  for await (const tried of trial.attempt(
    variants.filter(({ input }) => input && (!isUpdate || input.place === "path")),
  )) {
    if (!tried.isAccepted) continue;
    const lead = `With ${tried.variant.label}, ${trial.name} claimed success, but`;
    const isGone = ({ key, via, outcome }: Reading): boolean =>
      (via === "location" || key === "item") && isMissing(outcome) && trial.usualReading(key) !== undefined;
    if (tried.readings.some(isGone) && (await trial.subject.settle().then(() => trial.read(tried))).some(isGone)) {
      trial.report("CRITICAL", 85, `${lead} there is no such record to read.`);
    } else if (!isUpdate && tried.variant.input?.place !== "path") {
      const lists = (readings: Reading[]): Reading[] =>
        readings.filter(({ via }) => via === "collection" || via === "step");
      const effect = await settledEffect(trial, tried, lists(before), tried.readings);
      if (effect?.isSeen === false) trial.report("CRITICAL", 80, `${lead} ${effect.lack}.`);
    }
    before = tried.readings;
  }
}

export const noEffect: Rule = {
  id: "no-effect",
  category: "misleading-success",
  priority: "H",
  expected: "What a success reports can be read back.",
  whyNeeded: "A reply can be built from the request, with nothing stored.",
  appliesTo: (good) => !isRead(good) && !isSignIn(good),
  async run(trial) {
    const control = await trial.control();
    const effect = await settledEffect(trial, control, control.before, control.readings);
    if (!effect) throw new Untellable(`Nothing shows what ${trial.name} does. Add a step that reads it back.`);
    if (effect.isSeen) {
      // Removing what is not there may rightly succeed.
      if (methodOf(control.action) !== "DELETE" && control.action.kind === "http") await tryOddWrites(trial);
      return "What it reported could be read back.";
    }
    if (control.outcome.code === 202)
      throw new Untellable(`${trial.name} answered 202, and its work has not shown yet.`);
    trial.report("CRITICAL", effect.confidence, `${trial.name} claimed success, but ${effect.lack}.`);
    return undefined;
  },
};
