import { type PrioritySettings, priorityKeysOf } from "@/lib/engines/audit/flags/priority";
import { denial } from "@/lib/engines/review/permissions";
import type { Exemptions } from "@/lib/formats/audit/exemptions";
import { layersOf } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { kindOf } from "../proposals/kinds";
import { waiversOf } from "./judgement";
import { requireCodeRepository } from "./store";

const UNDER_WAY = ["approved", "applying", "pr_open"];
const MERGED = ["merged", "emitted"];
const MOST_PROPOSALS = 200;

export async function approvalsOf(ctx: WorkspaceContext, repository: string): Promise<Exemptions["approved"]> {
  const proposals = await ctx.db.proposal.findMany({
    where: { workspaceId: ctx.workspace.id, repository, state: { in: [...UNDER_WAY, ...MERGED] } },
    include: { items: { orderBy: { position: "asc" } }, deliveries: true },
    orderBy: { number: "desc" },
    take: MOST_PROPOSALS,
  });
  return proposals.flatMap((proposal) => {
    const kind = kindOf(proposal);
    const changed = kind.testChanges(proposal).flatMap(({ test, how }) => (how === "restored" ? [] : test));
    const tests = [...changed, ...(kind.writtenTests?.(proposal) ?? [])].filter(({ origin }) => origin === "code");
    const commits = proposal.deliveries.flatMap(({ mergeCommit, checkedCommit }) => [mergeCommit, checkedCommit]);
    const spentIn = MERGED.includes(proposal.state) ? commits.filter((commit) => commit !== null) : null;
    return tests.length > 0 ? { proposal: proposal.number, tests, commits: spentIn } : [];
  });
}

/** Only an admin's own. Those in files are read from an audit's base, so that a change cannot lower its own priority. */
export function prioritySettingsOf({ workspace }: WorkspaceContext): PrioritySettings {
  return priorityKeysOf(layersOf(workspace).workspace ?? {});
}

/** A token that can only upload may read this, so that one token serves a CI job. */
export async function getExemptions(ctx: WorkspaceContext, name?: string): Promise<Exemptions> {
  authorize(ctx, denial(ctx.grant, "upload") ? "read" : "upload");
  const { name: repository } = await requireCodeRepository(ctx, name);
  const waivers = Object.entries(await waiversOf(ctx, repository));
  return {
    repository,
    settings: prioritySettingsOf(ctx),
    waivers: waivers.map(([fingerprint, waiver]) => ({ fingerprint, ...waiver })),
    approved: await approvalsOf(ctx, repository),
  };
}
