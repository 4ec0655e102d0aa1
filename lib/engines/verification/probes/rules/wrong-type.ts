import { isRead } from "../actions";
import { isNumeric, isText } from "../inputs";
import type { Outcome } from "../model";
import { itemsOf, recordsIn, valuesNamed } from "../oracle/records";
import { storedValues, viewsOf } from "../oracle/stored";
import type { Control, Trial } from "../trial";
import { type Tried, tryOut } from "../try-out";
import { WORD, wrongTypeVariants } from "../variants";
import type { Rule } from "./rule";

const NONSENSE = /\bNaN\b|\[object Object\]/;

/** JSON writes NaN as null. The varied field itself may rightly be null, as one that was ignored. */
function lostNumber({ outcome, variant }: Tried, usual: Outcome): string | undefined {
  if (itemsOf(outcome)) return undefined;
  const fields = recordsIn(usual.reply.json).flatMap(Object.entries);
  const numbers = fields.filter(([name, value]) => typeof value === "number" && name !== variant.input?.name);
  return numbers.find(([name]) => valuesNamed(outcome.reply.json, name).includes(null))?.[0];
}

/** Coercing a value, or ignoring it, is no fault. Working with nonsense is. */
function judge(trial: Trial, tried: Tried, control: Control): void {
  const { input, label } = tried.variant;
  const lead = `With ${label}, ${trial.name} was accepted`;
  const limits = (input && trial.promises.limits[input.name]) || [];
  const stored = storedValues(tried);
  if (
    input &&
    isText(input) &&
    limits.includes("text") &&
    stored.some((value) => value !== null && typeof value !== "string")
  ) {
    trial.report("CRITICAL", 90, `${lead} and stored, though the Spec asks for text.`);
  }
  if (!input || !isNumeric(input) || !label.endsWith("word")) return;
  const shows = (each: Tried | Control): boolean => viewsOf(each).some(({ text }) => NONSENSE.test(text));
  const lost = lostNumber(tried, control.outcome);
  const isLimited = limits.some((limit) => limit !== "required" && limit !== "text");
  if (lost || (shows(tried) && !shows(control))) {
    trial.hasSpoilt = !isRead(tried.action);
    trial.report("CRITICAL", 85, `${lead}, and ${lost ?? "a result"} is no longer a number.`);
  } else if (stored.includes(WORD) || stored.includes(null)) {
    if (isLimited) trial.report("CRITICAL", 90, `${lead} and stored, though the Spec asks for a number.`);
    else if (stored.includes(WORD) && input.place === "json")
      trial.report("LOW", 60, `${lead}, and the word was stored.`);
  }
}

export const wrongType: Rule = {
  id: "wrong-type",
  category: "boundary",
  priority: "H",
  expected: "A value of the wrong type is refused, converted or ignored.",
  whyNeeded: "Nothing makes a client send the declared types.",
  appliesTo: (good) => wrongTypeVariants(good).length > 0 || JSON.stringify(good).includes("${"),
  async run(trial) {
    const control = await trial.control();
    for (const tried of await tryOut(trial, wrongTypeVariants(control.action))) judge(trial, tried, control);
    return undefined;
  },
};
