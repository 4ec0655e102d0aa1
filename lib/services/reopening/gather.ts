import { fromJson } from "@/lib/adapters/database/client";
import { listTree, readFiles } from "@/lib/adapters/git/commit-source";
import { writeReport } from "@/lib/engines/audit/output/report";
import { bugIdTaken, notCompleted, type Reopening, reopeningsOf, unwritable } from "@/lib/engines/audit/reopening";
import { fingerprint } from "@/lib/engines/fingerprint";
import type { Refusal } from "@/lib/engines/review/proposal";
import { withStatus } from "@/lib/formats/audit/task-status";
import { normalStatus } from "@/lib/formats/compozy/status";
import { decodeText, encodeText } from "@/lib/formats/text";
import { loadJudgement } from "../audit/judgement";
import type { WorkspaceContext } from "../context";
import type { Gathered, LoadedProposal } from "../proposals/kind";
import { ownersAt } from "../proposals/owners";
import { settingsFrom, targetRefIn } from "../proposals/target";
import type { FetchedSources } from "../scan/fetch-sources";
import { pathsOf, type ReopeningBasis, type ReopeningEvidence, type ReopeningRequest } from "./basis";

function filesOf(reopening: Reopening): string[] {
  const { note, report, bug } = pathsOf(reopening);
  return [reopening.task.path, note, report, ...reopening.bugs.map(bug)];
}

function refusalOf(
  reopening: Reopening,
  files: ReopeningBasis["files"],
  obstacles: Map<string, string>,
): Refusal | null {
  const blocked = filesOf(reopening).find((path) => obstacles.has(path));
  if (blocked) return unwritable(blocked, obstacles.get(blocked) as string);
  const { path } = reopening.task;
  const file = files[path];
  if (!file) return notCompleted(path, null);
  const edited = withStatus(file.text, "pending");
  if (!edited.ok) return unwritable(path, edited.problems.map(({ message }) => message).join(" "));
  const { was } = edited.value;
  if (was && normalStatus(was) !== "completed") return notCompleted(path, was);
  const taken = reopening.bugs.find((bug) => files[pathsOf(reopening).bug(bug)]?.text.includes(bug.key) === false);
  return taken ? bugIdTaken(pathsOf(reopening).bug(taken)) : null;
}

/** The audit is judged afresh, so an answer given after the draft changes the proposal too. */
export async function gather(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  sources: FetchedSources,
): Promise<Gathered> {
  const { audit } = fromJson<ReopeningRequest>(proposal.request);
  const audited = await loadJudgement(ctx, audit);
  const reopenings = reopeningsOf(audited.judgement);
  const [ref, paths] = [targetRefIn(sources, proposal), reopenings.flatMap(filesOf)];
  const entries = paths.length > 0 ? await listTree(ref, paths) : [];
  const obstacles = new Map(entries.flatMap(({ path, obstacle }) => (obstacle ? [[path, obstacle]] : [])));
  const files: ReopeningBasis["files"] = {};
  for (const [path, bytes] of await readFiles(ref, paths)) {
    const file = decodeText(bytes);
    if (encodeText(file).equals(bytes) && !file.text.includes("\0")) files[path] = file;
    else obstacles.set(path, "it is not Unicode text");
  }

  const ownersOf = await ownersAt(ref);
  const items = reopenings.map((reopening) => {
    const { task, reasons, bugs } = reopening;
    const refusal = refusalOf(reopening, files, obstacles);
    const evidence: ReopeningEvidence = { ...reopening, audit, refusal, owners: ownersOf(task.path) };
    const key = fingerprint(
      proposal.kind,
      proposal.repository,
      task.path,
      reasons,
      bugs.map((bug) => bug.key),
    );
    return { fingerprint: key, evidence, amendment: {}, isOptional: false };
  });
  const basis: ReopeningBasis = { head: audited.facts.head, report: writeReport(audited), files };
  return { items, basis, settings: settingsFrom(ctx, proposal, sources) };
}
