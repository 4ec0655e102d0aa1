import { fromJson, toJson } from "@/lib/adapters/database/client";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { approvedWithin } from "../approved";
import { approvalsOf, prioritySettingsOf } from "../exemptions";
import { readAuditHistory } from "../history";
import { carryAnswersOver } from "../matches";
import { haveCommit } from "../revisions";
import { QUEUED } from "../store";
import type { Ending, Work } from "./work";

export async function gather({ ctx, audit, repository, signal, announce }: Work): Promise<Ending> {
  const { number, head, base, slug } = audit;
  const { gitDir } = await haveCommit(ctx, repository, head);
  if (base) await haveCommit(ctx, repository, base);
  const approved = await approvedWithin({ gitDir, base, head }, await approvalsOf(ctx, repository.name));
  const baselines = fromJson<Record<string, string>>(audit.baselines);

  await announce("Reading the tests and tasks");
  const request = { gitDir, head, base, baselines, approved, slugs: slug ? [slug] : ("touched" as const) };
  const facts = await ctx.engines.run(
    "gatherAuditFacts",
    { ...request, settings: prioritySettingsOf(ctx) },
    { signal },
  );
  await announce("Reading CI results");
  const history = await readAuditHistory(ctx, audit);
  const tally = `${plural(facts.findings.length, "finding")} and ${plural(facts.tasks.length, "task")}`;
  return {
    status: "done",
    summary: `Read ${shortCommit(head)} for audit ${number}: ${tally}`,
    detail: { settings: facts.settings },
    changes: async (latest) => ({
      facts: toJson(facts),
      history: toJson(history),
      answers: toJson(await carryAnswersOver(ctx, latest, facts)),
      ...(latest.wantsChecks && { ...QUEUED, step: "checks" }),
    }),
  };
}
