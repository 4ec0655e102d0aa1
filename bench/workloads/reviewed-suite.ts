import { git } from "@/lib/adapters/git/run";
import type { WorkspaceContext } from "@/lib/services/context";
import { draftPass } from "@/lib/services/curation/draft-pass";
import { startScan } from "@/lib/services/scan/request-scan";
import { runScan } from "@/lib/services/scan/run-scan";
import { connectWorkspace } from "@/lib/services/workspaces/connect";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import type { Installation } from "@/testing/installation";
import { createSuiteRepositories } from "./suite-repositories";

export interface ReviewedSuite {
  ctx: WorkspaceContext;
  /** The bare repository of its plans. */
  specs: string;
}

/** A scanned workspace with generated plans and their logs, and a code repository to which results can belong. */
export async function connectSuite(winnow: Installation, plans: number): Promise<ReviewedSuite> {
  const { specs, orchestration } = await createSuiteRepositories(winnow.folder, plans);
  for (const cwd of [specs, orchestration]) await git(["symbolic-ref", "HEAD", "refs/heads/main"], { cwd });
  const locations = { specs, orchestration, code: winnow.repository({ "README.md": "" }).location };
  const repositories = Object.entries(locations).map(([role, location]) => ({ role, location }));
  const { slug } = await connectWorkspace(winnow.owner, { name: "Benchmark", repositories });
  await runScan(winnow.runtime, (await startScan(await enterWorkspace(winnow.owner, slug))).id);
  return { ctx: await enterWorkspace(winnow.owner, slug), specs };
}

/** Returns the number of a pass that is in review. */
export async function openPass(winnow: Installation, ctx: WorkspaceContext, request: object): Promise<number> {
  const { number } = await draftPass(ctx, request);
  await winnow.runOperations(ctx);
  return number;
}
