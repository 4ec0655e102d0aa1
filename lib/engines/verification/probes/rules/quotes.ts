import { reportChangedText } from "../oracle/changed-text";
import { tryOut } from "../try-out";
import { setToMarked, textInputs } from "../variants";
import type { Rule } from "./rule";

/** Each kind is odd in number, so that none closes another. */
const QUOTES = `o'k,"a\\b`;

export const quotes: Rule = {
  id: "quotes",
  category: "injection",
  priority: "H",
  expected: "Quotes, a comma and a backslash are refused, or come back as they were sent.",
  whyNeeded: "They break SQL, JSON, CSV and shell lines that are joined from strings.",
  appliesTo: (good) => textInputs(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    const variants = textInputs(action).map((input) => setToMarked(input, "quotes", QUOTES));
    for (const tried of await tryOut(trial, variants)) reportChangedText(trial, tried, QUOTES);
    return undefined;
  },
};
