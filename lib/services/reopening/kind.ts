import { z } from "zod";
import { fromJson } from "@/lib/adapters/database/client";
import { REOPENED_STATUSES } from "@/lib/formats/audit/task-status";
import { writeChangeReport } from "@/lib/formats/change-report";
import { plural } from "@/lib/formats/text";
import { loadJudgement } from "../audit/judgement";
import { workspaceUrl } from "../context";
import { parseInput } from "../errors";
import { type Assessment, type LoadedProposal, NOT_DRAFTED, type ProposalKind } from "../proposals/kind";
import {
  itemsOf,
  NOTE_PATH,
  type ReopeningBasis,
  type ReopeningEvidence,
  type ReopeningRequest,
  reopenedBy,
} from "./basis";
import { editsOf } from "./edits";
import { gather } from "./gather";

const amendmentInput = z.strictObject({ status: z.enum(REOPENED_STATUSES).optional() });

function assess(proposal: LoadedProposal): Assessment {
  if (proposal.basis === null) return NOT_DRAFTED;
  const [basis, items, reopened] = [fromJson<ReopeningBasis>(proposal.basis), itemsOf(proposal), reopenedBy(proposal)];
  return {
    items: new Map(
      items.map(({ key, task, refusal, owners }) => [
        key,
        {
          ...{ label: "Reopen", subject: task.title, place: task.path, isRefused: !!refusal, owners },
          refusals: refusal ? [{ ...refusal, subject: task.name }] : [],
        },
      ]),
    ),
    edits: editsOf(reopened, basis),
    effect: [
      { label: "Tasks reopened", before: null, after: reopened.length },
      { label: "Bugs", before: null, after: reopened.flatMap(({ bugs }) => bugs).length },
    ],
    notes: [],
    preview(fingerprint) {
      const alone = items.filter(({ key, refusal }) => key === fingerprint && !refusal);
      return {
        diffs: editsOf(alone, basis)
          .slice(0, 2)
          .map(({ diff }) => diff),
        detail: null,
      };
    },
  };
}

export const reopeningKind: ProposalKind = {
  label: "Reopening",
  alsoReads: () => [],
  canStack: false,
  gather,
  // At the audited commit, so that deleting a criterion afterwards cannot keep its task closed.
  claims: ({ items, basis }) => ({
    commit: (basis as ReopeningBasis).head,
    byItem: items.map(({ evidence }) =>
      (evidence as ReopeningEvidence).gaps.map(({ criterion: text, file, line }) => ({
        kind: "quote",
        form: "prose",
        file,
        line,
        text,
      })),
    ),
  }),
  assess,
  checkAmendment: (_item, amendment) => parseInput(amendmentInput, amendment),
  branch: ({ id }) => `winnow/reopen/${id}`,
  title: (proposal) => `Reopen ${plural(reopenedBy(proposal).length, "task")} after an audit`,
  testChanges: () => [],

  // Whoever picks up a reopened task must find the reason already there.
  leadingCommit: (edits) => ({
    subject: "Record the audit in the tasks' memory",
    paths: edits.map(({ path }) => path).filter((path) => path.endsWith(`/${NOTE_PATH}`)),
  }),

  async describe(ctx, proposal, bodyLimit) {
    const accepted = reopenedBy(proposal).map(({ task, status, reasons, bugs, note }) => ({
      name: `${task.name}: ${task.title}`,
      facts: {
        "New status": status,
        Why: reasons.join(" "),
        Bugs: bugs.map(({ id, severity, title }) => `${id} (${severity}): ${title}`).join("; "),
        "Reviewer's note": note,
      },
    }));
    const summary = [
      "These tasks are declared completed, and an audit found that the evidence does not bear that out.",
      "The first commit writes the memory note. The second sets each status back, and adds the bugs and the report.",
    ];
    const reviewUrl = `${workspaceUrl(ctx)}/proposals/${proposal.number}`;
    return writeChangeReport({ summary, heading: "Reopened", accepted, refused: [], reviewUrl }, bodyLimit);
  },

  async objections(ctx, proposal) {
    const { judgement } = await loadJudgement(ctx, fromJson<ReopeningRequest>(proposal.request).audit);
    const stillReopened = judgement.tasks.filter(({ verdict }) => verdict === "REOPEN").map(({ task }) => task.path);
    return reopenedBy(proposal)
      .filter(({ task }) => !stillReopened.includes(task.path))
      .map(({ task }) => `the audit no longer reopens ${task.name}`);
  },
};
