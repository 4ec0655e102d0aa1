import { isRead } from "../actions";
import { isCount } from "../inputs";
import { storedValues } from "../oracle/stored";
import { tryOut } from "../try-out";
import { rangeVariants } from "../variants";
import type { Rule } from "./rule";

/** Such a step may take away as well as add. */
const ADJUSTING = /adjust|move|delta|change|correct|transaction|ledger|stock|inventory/i;

export const outOfRange: Rule = {
  id: "out-of-range",
  category: "boundary",
  priority: "M",
  expected: "Zero and a negative number are refused where they make no sense.",
  whyNeeded: "A check of the type lets them through.",
  appliesTo: (good) => rangeVariants(good).length > 0,
  async run(trial) {
    const { action } = await trial.control();
    for (const tried of await tryOut(trial, rangeVariants(action))) {
      const { input, label } = tried.variant;
      if (!input || input.place === "path" || isRead(action)) continue;
      const sent = label.endsWith("-1") ? -1 : 0;
      const stored = storedValues(tried);
      if (stored.length > 0 && !stored.some((value) => Number(value) === sent)) continue;
      const limits = trial.promises.limits[input.name] ?? [];
      const lead = `With ${label}, ${trial.name} was accepted`;
      if (limits.includes("signed")) continue;
      if (limits.includes("positive") || (sent < 0 && limits.includes("not-negative"))) {
        trial.report("CRITICAL", stored.length > 0 ? 90 : 80, `${lead}, though the Spec rules that out.`);
      } else if (sent < 0 && stored.length > 0 && isCount(input)) {
        if (ADJUSTING.test(trial.name)) trial.report("LOW", 70, `${lead} and stored.`);
        else trial.report("CRITICAL", 80, `${lead} and stored.`);
      }
    }
    return undefined;
  },
};
