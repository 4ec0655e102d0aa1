import type { Repository } from "@/lib/adapters/database/client";
import { parseAddress } from "@/lib/formats/repository-address";
import { authorize, type WorkspaceContext } from "../context";
import { pullableRepositories } from "./settings";

const DEFAULT_PATTERN = "*test*, *junit*, *report*, *result*, *coverage*";
const MOST_NOTES = 10;

export interface ArtifactNote {
  id: string;
  name: string;
  status: string;
  note: string | null;
  createdAt: Date;
  /** Of its workflow run. */
  url: string;
}

export interface PullView {
  repository: string;
  pattern: string;
  isOn: boolean;
  /** A job is queued or running. */
  isDue: boolean;
  isListingOlder: boolean;
  pulledAt: Date | null;
  error: string | null;
  counts: Record<"waiting" | "taken" | "skipped", number>;
  /** The latest artifacts of which something could not be stored. */
  notes: ArtifactNote[];
}

async function viewOf(ctx: WorkspaceContext, repository: Repository): Promise<PullView> {
  const { db } = ctx;
  const pull = await db.artifactPull.findFirst({
    where: { workspaceId: ctx.workspace.id, repository: repository.name },
  });
  const where = { pullId: pull?.id ?? "" };
  const groups = await db.artifact.groupBy({ by: ["status"], where, _count: true });
  const count = (status: string): number => groups.find((group) => group.status === status)?._count ?? 0;
  const noted = await db.artifact.findMany({
    where: { ...where, note: { not: null } },
    orderBy: { createdAt: "desc" },
    take: MOST_NOTES,
  });
  const runsUrl = `${parseAddress(repository.location, "github")?.siteUrl}/${repository.name}/actions/runs`;
  return {
    repository: repository.name,
    pattern: pull?.pattern ?? DEFAULT_PATTERN,
    isOn: pull?.isOn ?? false,
    isDue: !!pull?.isOn && pull.runAfter <= ctx.now(),
    isListingOlder: !!pull?.olderPage,
    pulledAt: pull?.pulledAt ?? null,
    error: pull?.error ?? null,
    counts: { waiting: count("waiting"), taken: count("taken"), skipped: count("skipped") },
    notes: noted.map(({ id, name, status, note, createdAt, workflowRun }) => ({
      ...{ id, name, status, note, createdAt },
      url: `${runsUrl}/${workflowRun}`,
    })),
  };
}

/** One for each repository that Winnow could pull from. */
export async function listPulls(ctx: WorkspaceContext): Promise<PullView[]> {
  authorize(ctx, "read");
  return Promise.all((await pullableRepositories(ctx)).map((repository) => viewOf(ctx, repository)));
}
