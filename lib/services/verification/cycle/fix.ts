import type { CheckoutChange } from "@/lib/adapters/commands/changes";
import { commitFiles } from "@/lib/adapters/git/commit";
import { changedPaths } from "@/lib/adapters/git/history";
import { fixRefusal } from "@/lib/engines/verification/guards";
import { pendingFix } from "@/lib/engines/verification/loop";
import type { Outcome } from "@/lib/engines/verification/machine";
import { shortCommit } from "@/lib/formats/ids";
import { unlinked } from "@/lib/formats/markdown-text";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import type { Program } from "../../agents/hand-over";
import { ask, briefingOf } from "./agent";
import { isOwnCommit, readBranch } from "./branch";
import { type Checkout, refused, type Turn } from "./turn";

const LONGEST_SUBJECT = 100;

const unfixed = (reason: string): Outcome => ({ type: "unfixed", reason });
const isCommittable = ({ kind, type, content }: CheckoutChange): boolean =>
  type === "file" && (kind === "deleted" || content !== null);

const refusalOf = async ({ host, state }: Turn, paths: string[]): Promise<string | null> =>
  fixRefusal(state, paths, (await host.dirtyFiles?.()) ?? {});

/** A test that is skipped, deleted or loosened would let the fixer certify its own work. */
async function weakeningIn({ host, state }: Turn, commit: string): Promise<string | null> {
  const flag = (await host.findFlags(state.head, commit)).find(({ verdict }) => verdict === "FAIL");
  return flag ? `The fix was refused, since it weakens a test. ${flag.file}:${flag.line}: ${flag.message}` : null;
}

function fixed(commits: string[], paths: string[]): Outcome {
  const ids = commits.map(shortCommit).join(", ");
  return { type: "fixed", commits, summary: `Changed ${plural(paths.length, "file")} in ${ids}.` };
}

/** Takes what the branch has gained while the cycle waited. */
export async function fixByPerson(turn: Turn): Promise<Outcome> {
  const { host, state } = turn;
  const { tip, descends, commits } = await readBranch(turn, state.head);
  if (!descends) return refused(`${state.branch} no longer has ${shortCommit(state.head)}, where the fix began.`);
  if (commits.length === 0) return unfixed(`${state.branch} has no new commit.`);
  const paths = await changedPaths(host.gitDir, state.head, tip);
  const refusal = (await refusalOf(turn, paths)) ?? (await weakeningIn(turn, tip));
  return refusal
    ? refused(refusal)
    : fixed(
        commits.map(({ commit }) => commit),
        paths,
      );
}

/** The command edits a throwaway checkout, so nothing reaches the branch until the guards have seen it. */
export async function fixByAgent(turn: Turn, checkout: Checkout, fixer: Program): Promise<Outcome> {
  const { host, state } = turn;
  const { head, round, request } = state;
  const moved = refused(`${state.branch} has moved from ${shortCommit(head)}, which is what was verified.`);
  const subjectStart = `Fix ${round}:`;
  const { tip, commits } = await readBranch(turn, head);
  // A kill can come between the commit and the saving of the state.
  if (isOwnCommit(commits.at(-1), head, subjectStart)) return fixed([tip], await changedPaths(host.gitDir, head, tip));
  if (tip !== head) return moved;

  const diagnosis = pendingFix(state)?.diagnosis ?? null;
  const limits = { mustNotDo: request.mustNotDo, dirtyFiles: Object.keys(state.dirtyFiles) };
  const answer = await ask(turn, checkout, fixer, {
    kind: "fix",
    ...(await briefingOf(turn)),
    attempt: round,
    diagnosis,
    ...limits,
  });
  const paths = answer.changes.map(({ path }) => path);
  const refusal = await refusalOf(turn, paths);
  if (refusal) return refused(refusal);
  // The change is the fix, so a script that ends well need not write a report.
  if (!answer.ok && answer.result.exitCode !== 0) return unfixed(answer.error);
  const report = answer.ok ? answer.report : null;
  if (report?.blocked) return unfixed(`${fixer.name} could not fix it: ${oneLine(report.blocked)}`);
  if (paths.length === 0) return unfixed(`${fixer.name} changed no file.`);
  const odd = answer.changes.find((change) => !isCommittable(change));
  if (odd) return refused(`The fix was refused: ${odd.path} is a link, a special file, or over 8 MB.`);
  if ((await readBranch(turn, head)).tip !== head) return moved;

  const subject = shorten(oneLine(`${subjectStart} ${diagnosis?.scenario}`), LONGEST_SUBJECT);
  const paragraphs = [subject, diagnosis?.cause, report?.summary, `Written-by: ${fixer.name}`];
  const message = unlinked(paragraphs.flatMap((text) => (text ? oneLine(text) : [])).join("\n\n"));
  const commit = await commitFiles(host.gitDir, head, answer.changes, { message, date: host.now() });
  const weakening = await weakeningIn(turn, commit);
  if (weakening) return refused(weakening);
  await host.moveBranch(head, commit);
  return fixed([commit], paths);
}
