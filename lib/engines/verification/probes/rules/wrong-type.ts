import { isRead } from "../actions";
import { isCount, isNumeric, isText } from "../inputs";
import type { Input } from "../inputs/model";
import type { Outcome } from "../model";
import { claimsSuccess } from "../oracle/outcome";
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

/** In the records or lines that hold the write's token. */
function nullsIn(write: Tried | Control): number {
  const partsOf = ({ reply: { json }, text }: Outcome): string[] =>
    json === undefined ? text.split("\n") : recordsIn(json).map((record) => Object.values(record).map(String).join());
  const own = viewsOf(write)
    .flatMap(partsOf)
    .filter((part) => part.toLowerCase().includes(write.token));
  return own.join().match(/\b(null|None)\b/g)?.length ?? 0;
}

/** An input that may be left out may also be ignored. */
async function isRequired(trial: Trial, input: Input): Promise<boolean> {
  const attempt = await trial.player.prepare();
  const { outcome } = await trial.player.send(attempt, input.put(attempt.action, undefined));
  return !claimsSuccess(outcome);
}

/** Coercing a value, or ignoring it, is no fault. Working with nonsense is. */
async function judgeNumber(trial: Trial, tried: Tried, input: Input, lead: string): Promise<void> {
  const control = await trial.control();
  const stored = storedValues(tried);
  const shows = (each: Tried | Control): boolean => viewsOf(each).some(({ text }) => NONSENSE.test(text));
  const lost = lostNumber(tried, control.outcome);
  if (lost || (shows(tried) && !shows(control))) {
    trial.hasSpoilt = !isRead(tried.action);
    return trial.report("CRITICAL", 85, `${lead}, and ${lost ?? "a result"} is no longer a number.`);
  }
  // An argument has no name to look for in what is stored.
  const isNull =
    stored.includes(null) || (input.place === "argument" && !isRead(tried.action) && nullsIn(tried) > nullsIn(control));
  if (!isNull && !stored.includes(WORD)) return;
  if (trial.promises.limits[input.name]?.some((limit) => limit !== "required" && limit !== "text"))
    return trial.report("CRITICAL", 90, `${lead} and stored, though the Spec asks for a number.`);
  if (isNull) {
    if (await isRequired(trial, input)) trial.report("CRITICAL", 85, `${lead}, and null was stored for it.`);
  } else if (isCount(input)) trial.report("CRITICAL", 80, `${lead}, and the word was stored.`);
  else if (input.place === "json") trial.report("LOW", 60, `${lead}, and the word was stored.`);
}

async function judge(trial: Trial, tried: Tried): Promise<void> {
  const { input, label } = tried.variant;
  if (!input) return;
  const lead = `With ${label}, ${trial.name} was accepted`;
  if (isNumeric(input) && /(word|NaN)$/.test(label)) return judgeNumber(trial, tried, input, lead);
  const isOtherType = storedValues(tried).some((value) => value !== null && typeof value !== "string");
  if (isText(input) && isOtherType && trial.promises.limits[input.name]?.includes("text"))
    trial.report("CRITICAL", 90, `${lead} and stored, though the Spec asks for text.`);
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
    const accepted = await tryOut(trial, wrongTypeVariants(control.action));
    // To an input that takes any word, NaN is one more word.
    const isMereWord = ({ variant: { input, label } }: Tried): boolean =>
      label.endsWith("NaN") &&
      accepted.some(({ variant }) => variant.input === input && variant.label.endsWith("word"));
    for (const tried of accepted) if (!isMereWord(tried)) await judge(trial, tried);
    return undefined;
  },
};
