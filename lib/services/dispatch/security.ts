import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { Finding, Unit } from "@/lib/engines/dispatch/model";
import type { Told } from "@/lib/engines/dispatch/notes";
import { checkQuotation } from "@/lib/engines/task-plans/quotation";
import { plural } from "@/lib/formats/text";
import { runAgent } from "../agents/run";
import { agentInRole } from "../agents/settings";
import type { CommandSession } from "../commands/run";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { readTexts } from "../harness/helpers";

export const NO_REVIEWER =
  "A security review needs an agent command with the review role. An admin can add one in Settings → Agents.";

export interface Reviewed {
  unit: Unit;
  touched: string[];
  /** The change as a commit. Quotations are checked there, since the command can write in its checkout. */
  result: CommitRef;
}

/** The session's checkout holds the change. Whatever the command does to it is thrown away. */
export async function reviewSecurity(
  ctx: WorkspaceContext,
  session: CommandSession,
  { unit, touched, result }: Reviewed,
): Promise<Told> {
  const agent = await agentInRole(ctx, "review");
  if (!agent) throw new ServiceError("blocked", NO_REVIEWER);
  const run = await runAgent(ctx, session, agent, { kind: "security", title: unit.title, score: unit.score, touched });
  const { logId } = run;
  if (!run.ok) return { type: "failed", setback: { cause: "agent", message: run.error, logId } };

  const quoted = run.report.findings.flatMap(({ quote }) => quote?.file ?? []);
  const lines = new Map((await readTexts(result, quoted)).map(({ path, text }) => [path, text.split(/\r?\n/)]));
  const findings = run.report.findings.map(
    ({ severity, text, quote = null }): Finding => ({
      ...{ severity, text, quote },
      isVerified: !!quote?.text.trim() && checkQuotation(lines.get(quote.file) ?? [], quote.line, quote.text).holds,
    }),
  );
  const summary = `The security review by ${agent} has ${plural(findings.length, "finding")}. ${run.report.summary}`;
  return { type: "reviewed", findings, summary, logId };
}
