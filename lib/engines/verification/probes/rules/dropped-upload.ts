import { isRead } from "../actions";
import { hasBody } from "../inputs/calls";
import { judgeAftermath, reportJam } from "../oracle/aftermath";
import { isBroken } from "../oracle/breakage";
import { claimsSuccess } from "../oracle/outcome";
import { isSame, itemsOf, timesShown } from "../oracle/records";
import type { Rule } from "./rule";

export const droppedUpload: Rule = {
  id: "dropped-upload",
  category: "interruption",
  priority: "H",
  expected: "A request that ends halfway leaves nothing behind, and can be sent again.",
  whyNeeded: "Connections drop.",
  appliesTo: (good) => good.kind === "http" && hasBody(good.call) && !isRead(good),
  async run(trial) {
    await trial.control();
    // Only a request that works twice can be blamed for not working a third time.
    await trial.player.play();
    const cut = await trial.player.prepare();
    if (cut.action.kind !== "http") return undefined;
    const before = await trial.read(cut);
    const lead = `After ${trial.name} was dropped halfway through its body,`;
    if (!(await trial.subject.drop(cut.action.call))) {
      trial.report("CRITICAL", 100, `${lead} the application was down.`);
      return undefined;
    }
    await trial.subject.settle();
    const changed = (await trial.read(cut)).find(({ key, outcome }) => {
      const earlier = before.find((each) => each.key === key)?.outcome;
      if (!earlier || !claimsSuccess(earlier) || isBroken(outcome) || isSame(earlier, outcome)) return false;
      const hasGrown = itemsOf(outcome)?.length !== itemsOf(earlier)?.length;
      return hasGrown || key === "item" || timesShown(outcome, cut.token) > timesShown(earlier, cut.token);
    });
    const again = changed ? null : (await trial.player.send(cut)).outcome;
    if (again && !claimsSuccess(again)) reportJam(trial, `${lead} the same request`, again);
    await judgeAftermath(trial, lead, cut, before);
    if (changed && trial.findings.length === 0) trial.report("CRITICAL", 85, `${lead} what is stored had changed.`);
    return "Nothing was left of the dropped request, and it worked when sent again.";
  },
};
