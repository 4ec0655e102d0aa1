import { fromJson, type Prisma, toJson } from "@/lib/adapters/database/client";
import { isAncestor } from "@/lib/adapters/git/history";
import type { Answers, JudgedTask } from "@/lib/engines/audit/judgement";
import { shortCommit } from "@/lib/formats/ids";
import { nameOfPlace } from "@/lib/formats/test-code/place";
import { shorten } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { fetchDefaultBranch } from "../workspaces/repositories";
import { type AuditAnswer, answerInput } from "./answer-input";
import { type JudgedAudit, loadJudgement, ownAnswers, settleAudit } from "./judgement";
import { rateChoice } from "./matches";
import { resolveRevision } from "./revisions";
import { isActive, QUEUED, queueAudit, recordOnAudit, requireCodeRepository, withAuditLock } from "./store";
import { waive } from "./waive";

type AnswerOf<Kind extends AuditAnswer["kind"]> = Extract<AuditAnswer, { kind: Kind }>;

interface Effect {
  data: Prisma.AuditUpdateInput;
  summary: string;
}

function withEntry<Value>(entries: Record<string, Value>, key: string, value: Value | null): Record<string, Value> {
  const { [key]: _, ...others } = entries;
  return value === null ? others : { ...others, [key]: value };
}

function answering<Part extends keyof Answers>(
  { audit }: JudgedAudit,
  part: Part,
  key: string,
  value: Answers[Part][string] | null,
): Effect["data"] {
  const answers = ownAnswers(audit);
  return { answers: toJson({ ...answers, [part]: withEntry<unknown>(answers[part], key, value) }) };
}

const pick = <Item extends { key: string }>(items: Item[], key: string, what: string): Item =>
  found(
    items.find((item) => item.key === key),
    what,
  );

const taskAt = ({ judgement }: JudgedAudit, path: string): JudgedTask["task"] =>
  found(judgement.tasks.find(({ task }) => task.path === path)?.task, "That task");

async function match(
  ctx: WorkspaceContext,
  judged: JudgedAudit,
  input: AnswerOf<"match" | "unmatch">,
): Promise<Effect> {
  const rows = judged.facts.tasks.flatMap((task) => task.rows);
  const { key, criterion } = pick(rows, input.row, "That criterion");
  const quoted = `"${shorten(criterion.text, 150)}"`;
  if (input.kind === "unmatch")
    return { data: answering(judged, "matches", key, null), summary: `Took back the match of ${quoted}` };
  const rating = input.test ? await rateChoice(ctx, judged, criterion, input.test) : { match: null };
  if ("refusal" in rating) throw new ServiceError("invalid", rating.refusal);
  const rated = rating.match;
  return {
    data: answering(judged, "matches", key, { match: rated, by: ctx.actor.name }),
    summary: `Matched ${quoted} to ${rated ? nameOfPlace(rated.test) : "no test"}`,
  };
}

async function setBaseline(ctx: WorkspaceContext, judged: JudgedAudit, input: AnswerOf<"baseline">): Promise<Effect> {
  const { audit } = judged;
  const { path, name } = taskAt(judged, input.task);
  const repository = await requireCodeRepository(ctx, audit.repository);
  const { gitDir } = await fetchDefaultBranch(ctx, repository);
  const commit = input.commit && (await resolveRevision(ctx, repository, input.commit));
  if (commit && (commit === audit.head || !(await isAncestor(gitDir, commit, audit.head))))
    throw new ServiceError("invalid", `A baseline must come before ${shortCommit(audit.head)} in its history.`);
  const baselines = withEntry(fromJson<Record<string, string>>(audit.baselines), path, commit);
  // Checks that this interrupts start again afterwards.
  const wantsChecks = audit.wantsChecks || (audit.step === "checks" && isActive(audit));
  return {
    data: { ...QUEUED, step: "gather", baselines, wantsChecks },
    summary: commit ? `Set the baseline of ${name} to ${shortCommit(commit)}` : `Took back the baseline of ${name}`,
  };
}

async function effectOf(
  ctx: WorkspaceContext,
  judged: JudgedAudit,
  input: Exclude<AuditAnswer, AnswerOf<"waiver" | "withdrawal">>,
): Promise<Effect> {
  const by = ctx.actor.name;
  const said = (subject: string, value: string | null): string =>
    value ? `Classed ${subject} as ${value}` : `Took back the class of ${subject}`;
  switch (input.kind) {
    case "match":
    case "unmatch":
      return match(ctx, judged, input);
    case "baseline":
      return setBaseline(ctx, judged, input);
    case "passage": {
      const passages = judged.facts.tasks.flatMap((task) => task.passages);
      const { key, text } = pick(passages, input.passage, "That passage");
      const data = answering(judged, "passages", key, input.class && { class: input.class, by });
      return { data, summary: said(`the note "${shorten(text, 150)}"`, input.class) };
    }
    case "flow": {
      const { path, name } = taskAt(judged, input.task);
      const data = answering(judged, "flows", path, input.class && { class: input.class, by });
      return { data, summary: said(`the flow of ${name}`, input.class) };
    }
    case "bug": {
      const { key, id } = pick(judged.judgement.bugs, input.bug, "That bug");
      const data = answering(judged, "bugs", key, input.status && { status: input.status, by });
      return { data, summary: said(id, input.status) };
    }
  }
}

export async function answerAudit(ctx: WorkspaceContext, number: number | string, answer: AuditAnswer): Promise<void> {
  authorize(ctx, "review");
  const input = parseInput(answerInput, answer);
  if (input.kind === "waiver" || input.kind === "withdrawal")
    return waive(ctx, await loadJudgement(ctx, number), input.fingerprint, "reason" in input ? input.reason : null);

  const answered = await withAuditLock(ctx, number, async () => {
    const judged = await loadJudgement(ctx, number);
    const { audit } = judged;
    const { data, summary } = await effectOf(ctx, judged, input);
    return ctx.db.$transaction(async (tx) => {
      const entry = { action: "answered", summary: `${summary}, in audit ${audit.number}`, detail: input };
      await recordOnAudit(tx, ctx, audit, entry);
      return tx.audit.update({
        where: { id: audit.id },
        data: { ...data, updatedAt: ctx.now(), version: { increment: 1 } },
        select: { id: true, number: true, step: true },
      });
    });
  });
  await (input.kind === "baseline" ? queueAudit(ctx, answered) : settleAudit(ctx, answered.number));
}
