import { fromJson } from "@/lib/adapters/database/client";
import { readFiles } from "@/lib/adapters/git/commit-source";
import { diffFile } from "@/lib/formats/diff";
import { settingsOf } from "@/lib/services/config/layers";
import type { FileEdit, LoadedProposal, ProposalKind } from "@/lib/services/proposals/kind";

export const LINES_FILE = "checks.txt";

function editsOf(proposal: LoadedProposal, removed: string[]): FileEdit[] {
  const before = fromJson<{ text: string } | null>(proposal.basis)?.text ?? "";
  const after = before.replace(/^(.*)\n/gm, (line, name) => (removed.includes(name) ? "" : line));
  const edit = { path: LINES_FILE, content: Buffer.from(after), diff: diffFile(LINES_FILE, before, after) };
  return after === before ? [] : [edit];
}

const accepted = ({ items }: LoadedProposal): string[] =>
  items.filter(({ decision }) => decision === "accepted").map(({ fingerprint }) => fingerprint);

/** The least that a kind can be, for testing the pipeline that all kinds share. It removes a file's lines that start with "old". */
export const lineKind: ProposalKind = {
  label: "Lines",
  alsoReads: [],
  canStack: true,
  async gather(ctx, _proposal, { fetched }) {
    const ref = fetched.find(({ repository }) => repository.role === "code")?.ref;
    const text = ref ? String((await readFiles(ref, [LINES_FILE])).get(LINES_FILE)) : "";
    const items = (text.match(/^old.*/gm) ?? []).map((line) => ({
      fingerprint: line,
      evidence: {},
      isOptional: false,
      amendment: {},
    }));
    return { items, basis: { text }, settings: settingsOf(ctx.workspace) };
  },
  assess: (proposal) => ({
    items: new Map(
      proposal.items.map(({ fingerprint: subject }) => [
        subject,
        { label: "Line", subject, place: LINES_FILE, refusals: [], isRefused: false, owners: [] },
      ]),
    ),
    edits: editsOf(proposal, accepted(proposal)),
    effect: [],
    notes: [],
    preview: (line) => ({ diffs: editsOf(proposal, [line]).map(({ diff }) => diff), detail: null }),
  }),
  checkAmendment: (_item, amendment) => amendment,
  branch: ({ id }) => `winnow/lines/${id}`,
  describe: async (_ctx, proposal) => ({ title: "Remove lines", body: accepted(proposal).join(", ") }),
  objections: async () => [],
  outcome: (proposal) => ({ affected_tests: accepted(proposal), refused: [] }),
  steps: () => [],
  escalate: async () => {},
};
