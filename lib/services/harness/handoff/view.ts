import { choicesOf } from "@/lib/engines/harness/apply/questions";
import type { Answer, Question, RunStep, Status } from "@/lib/engines/harness/apply/run";
import { denial } from "@/lib/engines/review/permissions";
import type { FileDiff } from "@/lib/formats/diff";
import type { Handoff } from "@/lib/formats/handoff";
import { listAgents } from "../../agents/settings";
import { authorize, type WorkspaceContext } from "../../context";
import type { DeliveryState } from "../../delivery/read";
import type { CommandView } from "../../diagnosis/view";
import { viewWaves } from "../../dispatch/view";
import type { WavesView } from "../../dispatch/view-types";
import { found } from "../../errors";
import type { LoadedProposal } from "../../proposals/kind";
import { loadProposal } from "../../proposals/store";
import { itemsInWork } from "../apply/change";
import { fixableFiles, readFixable } from "../apply/fixable";
import { buildHandoff } from "./build";
import { type Standing, standingOf } from "./standing";

export interface OpenQuestion {
  number: number;
  question: Question;
  choices: Answer["choice"][];
  /** The reviewer's own tests among those that broke. */
  editable: { fingerprint: string; title: string; file: string; source: string }[];
  /** For a fix: the files and agent commands to choose from, and the file that is open. */
  fixable: string[];
  agents: string[];
  fixing: { file: string; text: string } | null;
}

export interface HandoffView {
  number: number;
  handoff: Handoff;
  status: Status | null;
  /** Null unless a run is under way. */
  step: RunStep | null;
  /** Set while agent commands make the edits. */
  waves: WavesView | null;
  canStop: boolean;
  /** Agent commands have been given work. */
  hasTrace: boolean;
  /** Why this person cannot answer, if so. */
  denial: string | null;
  asking: OpenQuestion | null;
  /** What stopped the delivery of a validated change. */
  deliveryError: string | null;
  diffs: FileDiff[];
  deliveries: { id: string; url: string; number: number; state: DeliveryState }[];
  opened: CommandView | null;
}

async function openQuestion(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  { row, state, status }: Standing,
  wanted?: string,
): Promise<OpenQuestion | null> {
  const question = state?.run.question;
  if (!row || !question || status !== "COMPLETE_BLOCKED") return null;
  const { run } = state;
  const culprits = question.kind === "repair" ? question.fault.culprits.map(({ fingerprint }) => fingerprint) : [];
  const fixable = question.kind === "authority" ? await fixableFiles(ctx, proposal, row) : [];
  const file = fixable.find((path) => path === (wanted ?? run.grants.at(-1)?.file ?? (fixable.length === 1 && path)));
  return {
    number: run.asked,
    question,
    choices: choicesOf(question, run),
    editable: itemsInWork(proposal, run).flatMap(({ fingerprint, source, tests: [{ title, file }] }) =>
      source && culprits.includes(fingerprint) ? { fingerprint, title, file, source } : [],
    ),
    fixable,
    agents: (await listAgents(ctx)).flatMap(({ name, roles }) =>
      roles.includes("fix") || roles.includes("edit") ? name : [],
    ),
    fixing: file ? { file, text: (await readFixable(ctx, proposal, row, file)).text } : null,
  };
}

/** `log` is the id of a command whose log to include, and `file` a production file to open for a fix. */
export async function getHandoff(
  ctx: WorkspaceContext,
  number: string | number,
  { log, file }: { log?: string; file?: string } = {},
): Promise<HandoffView> {
  authorize(ctx, "read");
  const loaded = await loadProposal(ctx.db, ctx, number);
  const proposal = found(loaded.kind === "harness" ? loaded : null, "That harness plan");
  const standing = await standingOf(ctx.db, proposal);
  const { status, state } = standing;
  const isApplying = proposal.state === "applying" && !!state && !state.run.ending;
  const logId = state?.ledger.trials.find(({ logId }) => logId === log)?.logId;
  const deliveries = await ctx.db.delivery.findMany({
    where: { proposalId: proposal.id },
    select: { id: true, url: true, number: true, state: true },
    orderBy: { layer: "asc" },
  });
  return {
    number: proposal.number,
    handoff: await buildHandoff(ctx, proposal, standing),
    status,
    step: isApplying ? state.run.step : null,
    waves: isApplying && state.run.waves ? viewWaves(state.run.waves) : null,
    canStop: isApplying,
    hasTrace: !!state?.ledger.isTraced,
    denial: denial(ctx.grant, "review"),
    asking: await openQuestion(ctx, proposal, standing, file),
    deliveryError: proposal.state === "failed" && status === "CHANGED_PASS" ? proposal.stateReason : null,
    diffs: state?.ledger.result.map(({ diff }) => diff) ?? [],
    deliveries: deliveries as HandoffView["deliveries"],
    opened: logId ? await ctx.db.commandRun.findUnique({ where: { id: logId } }) : null,
  };
}
