import { isRead, isRemoval, isSignIn, methodOf } from "../actions";
import { Untellable } from "../model";
import { type Effect, effectOf } from "../oracle/effect";
import { isMissing } from "../oracle/outcome";
import type { Sent } from "../player";
import type { Reading } from "../readers";
import type { Trial } from "../trial";
import { sendEach } from "../try-out";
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

/** What the reply names, or the path, is not there, though the good request's was. */
const isGone = (trial: Trial, { key, via, outcome }: Reading): boolean =>
  via !== "collection" && via !== "step" && isMissing(outcome) && trial.usualReading(key) !== undefined;

/** An odd input may be dropped in silence where a usual one is stored. */
async function tryOddWrites(trial: Trial): Promise<void> {
  const { action } = await trial.control();
  const variants = [unknownVariants, emptyVariants, rangeVariants, hugeVariants].flatMap((variantsOf) =>
    variantsOf(action),
  );
  // An update may rightly ignore an odd field.
  const isUpdate = /PUT|PATCH/.test(methodOf(action) ?? "");
  const odd = variants.filter(({ input }) => input && (!isUpdate || input.place === "path"));
  for await (const tried of sendEach(trial, odd, { readsBefore: true })) {
    if (!tried.isAccepted) continue;
    const lead = `With ${tried.variant.label}, ${trial.name} claimed success, but`;
    const hasGone = (readings: Reading[]): boolean => readings.some((reading) => isGone(trial, reading));
    if (hasGone(tried.readings) && hasGone(await trial.subject.settle().then(() => trial.read(tried)))) {
      trial.report("CRITICAL", 85, `${lead} there is no such record to read.`);
    } else if (!isUpdate && tried.variant.input?.place !== "path") {
      // A reader that asks for the usual value by name cannot find the odd one.
      const general = tried.before.filter((reading) => !JSON.stringify(reading.action).includes(tried.token));
      // Without the new value, it may repeat an earlier write.
      const isNew = tried.variant.isUnknown === true || JSON.stringify(tried.action).includes(tried.token);
      const effect = await settledEffect(trial, { ...tried, isNew }, general, tried.readings);
      if (effect?.isSeen === false) trial.report("CRITICAL", 80, `${lead} ${effect.lack}.`);
    }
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
    const control = await trial.control({ readsBefore: true });
    const effect = await settledEffect(trial, control, control.before, control.readings);
    // Removing what is not there may rightly succeed.
    if (effect?.isSeen !== false && !isRemoval(control.action)) await tryOddWrites(trial);
    if (!effect) throw new Untellable(`Nothing shows what ${trial.name} does. Add a step that reads it back.`);
    if (effect.isSeen) return "What it reported could be read back.";
    if (control.outcome.code === 202)
      throw new Untellable(`${trial.name} answered 202, and its work has not shown yet.`);
    trial.report("CRITICAL", effect.confidence, `${trial.name} claimed success, but ${effect.lack}.`);
    return undefined;
  },
};
