import { fromJson } from "@/lib/adapters/database/client";
import { fingerprint } from "@/lib/engines/fingerprint";
import { fullNameOf, identityKey, placeOf } from "@/lib/engines/review/test-change";
import { writeChangeReport } from "@/lib/formats/change-report";
import { diffFile } from "@/lib/formats/diff";
import { shortCommit } from "@/lib/formats/ids";
import { decodeText } from "@/lib/formats/text";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { changesATest } from "../delivery/merge-checks";
import { type Assessment, type FileEdit, type LoadedProposal, NOT_DRAFTED, type ProposalKind } from "../proposals/kind";
import { settingsFrom, targetRefIn } from "../proposals/target";
import type { FetchedSources } from "../scan/fetch-sources";
import type { RestoreRequest } from "./draft-restore";
import type { Restoration } from "./find-restoration";

export interface RestoreEvidence extends Omit<Restoration, "edit">, Pick<RestoreRequest, "test" | "reason"> {
  /** Winnow's own record of the removal, where it followed that pull request. */
  retirement: { reason: string; deliveryId: string; approvedBy: string[]; resultIds: number[] } | null;
}

type RestoreBasis = Pick<Restoration, "edit">;

function restorationOf(ctx: WorkspaceContext, proposal: LoadedProposal, sources: FetchedSources): Promise<Restoration> {
  const { test, commit } = fromJson<RestoreRequest>(proposal.request);
  return ctx.engines.run("findRestoration", {
    commits: sources.commits,
    target: targetRefIn(sources, proposal),
    test,
    commit,
  });
}

const itemsOf = ({ items }: LoadedProposal) =>
  items.map(({ evidence, fingerprint: key, decision, note }) => ({
    ...fromJson<RestoreEvidence>(evidence),
    key,
    decision,
    note,
  }));

const restoredBy = (proposal: LoadedProposal) =>
  itemsOf(proposal).filter(({ decision, obstacle }) => decision === "accepted" && !obstacle);

function editsOf(proposal: LoadedProposal): FileEdit[] {
  const { edit } = fromJson<RestoreBasis>(proposal.basis);
  if (!edit) return [];
  const path = fromJson<RestoreRequest>(proposal.request).test.file;
  const [before, content] = [Buffer.from(edit.before, "base64"), Buffer.from(edit.after, "base64")];
  return [{ path, content, diff: diffFile(path, decodeText(before).text, decodeText(content).text) }];
}

function assess(proposal: LoadedProposal): Assessment {
  if (proposal.basis === null) return NOT_DRAFTED;
  const [edits, restored] = [editsOf(proposal), restoredBy(proposal)];
  return {
    items: new Map(
      itemsOf(proposal).map(({ key, test, obstacle, owners }) => [
        key,
        {
          label: "Restore",
          subject: test.title,
          place: placeOf(test),
          refusals: obstacle ? [{ ...obstacle, subject: fullNameOf(test) }] : [],
          isRefused: !!obstacle,
          owners,
        },
      ]),
    ),
    edits: restored.length > 0 ? edits : [],
    effect: [{ label: "Tests restored", before: null, after: restored.length }],
    notes: [],
    preview: () => ({ diffs: edits.map(({ diff }) => diff), detail: null }),
  };
}

export const restoreKind: ProposalKind = {
  label: "Restore",
  alsoReads: () => [],
  canStack: true,
  assess,
  branch: ({ id }) => `winnow/restore/${id}`,
  checkEffect: (_proposal, affected) => changesATest(affected.length > 0),

  async gather(ctx, proposal, sources) {
    const { test, reason } = fromJson<RestoreRequest>(proposal.request);
    const { edit, ...found } = await restorationOf(ctx, proposal, sources);
    const where = {
      ...test,
      suite: { equals: test.suite },
      repository: proposal.repository ?? "",
      how: { not: "restored" },
    };
    const retirement = await ctx.db.mergedTest.findFirst({
      where: { ...where, workspaceId: ctx.workspace.id },
      select: { reason: true, deliveryId: true, approvedBy: true, resultIds: true },
      orderBy: { id: "desc" },
    });
    const evidence: RestoreEvidence = { ...found, test, reason, retirement };
    const key = fingerprint(proposal.kind, proposal.repository, identityKey(test), found.source);
    return {
      items: [{ fingerprint: key, evidence, amendment: {}, isOptional: false }],
      basis: { edit } satisfies RestoreBasis,
      settings: settingsFrom(ctx, proposal, sources),
    };
  },

  title: () => "Restore a test",

  async describe(ctx, proposal, bodyLimit) {
    const accepted = restoredBy(proposal).map(({ test, reason, removal, retirement, warnings, owners, note }) => ({
      name: fullNameOf(test),
      facts: {
        Why: reason,
        "Removed by": removal && `${shortCommit(removal.commit)} (${removal.author}, ${removal.date.slice(0, 10)})`,
        "Why it was removed": retirement?.reason ?? removal?.subject,
        Warning: warnings.join(" "),
        "Code owners": owners.join(", "),
        "Reviewer's note": note,
      },
    }));
    const summary = ["This puts a test back as it was before its removal."];
    const reviewUrl = `${workspaceUrl(ctx)}/proposals/${proposal.number}`;
    const report = { summary, heading: "Restored", accepted, refused: [], reviewUrl };
    return writeChangeReport(report, bodyLimit);
  },

  async objections(ctx, proposal, sources, change) {
    const { obstacle } = await restorationOf(ctx, proposal, sources);
    const { faults } = await ctx.engines.run("readSuiteChange", change);
    return [...(obstacle ? [obstacle.reason] : []), ...faults];
  },

  testChanges: (proposal) =>
    restoredBy(proposal).map(({ test, reason, retirement }) => ({
      test,
      how: "restored",
      reason: reason || "Restored, with no reason given",
      resultIds: retirement?.resultIds,
    })),
};
