import { isRead } from "../actions";
import { judgeAftermath } from "../oracle/aftermath";
import type { Rule } from "./rule";

export const abandonedRead: Rule = {
  id: "abandoned-read",
  category: "interruption",
  priority: "L",
  expected: "A read that is ended midway works the next time.",
  whyNeeded: "A lock, a cache or an open reply can outlast the reader.",
  appliesTo: isRead,
  async run(trial) {
    const { outcome } = await trial.control();
    const cut = await trial.player.prepare();
    const lead = `After ${trial.name} was ended midway,`;
    if (cut.action.kind === "run")
      await trial.subject.killDuring(cut.action, { afterMs: outcome.reply.durationMs * 0.75 });
    else if (!(await trial.subject.drop(cut.action.call)))
      trial.report("CRITICAL", 100, `${lead} the application was down.`);
    await judgeAftermath(trial, lead, cut, []);
    return "It worked the next time.";
  },
};
