import { type Artifact, type ArtifactPull, storableText } from "@/lib/adapters/database/client";
import type { Actions } from "@/lib/adapters/forge/actions";
import { hasStatus, isForgeBusy } from "@/lib/adapters/forge/errors";
import { formatBytes } from "@/lib/formats/figures";
import { messageOf } from "@/lib/formats/problem";
import { plural, shorten } from "@/lib/formats/text";
import { HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "../context";
import { isServiceError } from "../errors";
import { type FileOutcome, storeReports } from "../intake/store-reports";

export const MOST_ARTIFACT_BYTES = 512 * 1024 ** 2;
const MOST_FAILURES = 4;
const PAUSE_AFTER_FAILURE_MS = 5 * 60_000;
const LONGEST_NOTE = 500;

type Fate = Partial<Pick<Artifact, "status" | "note" | "failures" | "runAfter">>;

const skipped = (note: string): Fate => ({ status: "skipped", note });

function fateOf({ name }: Artifact, files: FileOutcome[]): Fate {
  const [refusal, ...others] = files.flatMap((file) =>
    file.status === "refused" ? `${file.fileName === name ? "" : `${file.fileName}: `}${file.reason}` : [],
  );
  const more = others.length > 0 ? ` ${plural(others.length, "other file")} could not be read either.` : "";
  const note = refusal ? shorten(refusal, LONGEST_NOTE) + more : null;
  return files.some((file) => "summary" in file) ? { status: "taken", note } : skipped(note ?? "It holds no report.");
}

async function store(ctx: WorkspaceContext, pull: ArtifactPull, actions: Actions, artifact: Artifact): Promise<Fate> {
  const { id, name, bytes, workflowRun, createdAt } = artifact;
  if (bytes > MOST_ARTIFACT_BYTES)
    return skipped(`At ${formatBytes(bytes)}, it is over the limit of ${formatBytes(MOST_ARTIFACT_BYTES)}.`);
  const found = await actions.attemptAt(workflowRun, createdAt);
  if (!found) return skipped("Its workflow run has been deleted.");
  const { isCompleted, workflow, ...run } = found;
  if (!isCompleted) {
    // A run may wait weeks for someone's approval.
    const now = ctx.now().getTime();
    return { runAfter: new Date(now + Math.min(HOUR_MS, Math.max(30_000, (now - createdAt.getTime()) / 10))) };
  }
  const chunks = await actions.openArtifact(id, MOST_ARTIFACT_BYTES);
  if (!chunks) return skipped("It has expired or been deleted.");
  const details = { ...run, repository: pull.repository, job: workflow.slice(0, 200), build: workflowRun };
  const { files } = await storeReports(ctx, { ...details, source: "github" }, [{ name, chunks }]);
  return fateOf(artifact, files);
}

function fateAfter(ctx: WorkspaceContext, artifact: Artifact, error: unknown): Fate {
  // These would strike every other artifact too.
  if (isForgeBusy(error) || hasStatus(error, 401, 403)) throw error;
  const [note, failures] = [messageOf(error), artifact.failures + 1];
  if (isServiceError(error) || failures >= MOST_FAILURES) return { ...skipped(note), failures };
  return { note, failures, runAfter: new Date(ctx.now().getTime() + PAUSE_AFTER_FAILURE_MS * failures ** 3) };
}

/** Stores an artifact's reports, or notes why not. If the process dies between the two, the repeat is a duplicate upload. */
export async function takeArtifact(
  ctx: WorkspaceContext,
  pull: ArtifactPull,
  actions: Actions,
  artifact: Artifact,
): Promise<void> {
  const fate = await store(ctx, pull, actions, artifact).catch((error: unknown) => fateAfter(ctx, artifact, error));
  const data = { ...fate, note: fate.note ? storableText(fate.note) : null };
  await ctx.db.artifact.updateMany({ where: { pullId: pull.id, id: artifact.id }, data });
}
