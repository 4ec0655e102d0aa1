import { type CommandSession, type RecordedResult, withCommands } from "../../commands/run";
import { writeFiles } from "../../commands/write-files";
import { restoreEdit, type StoredEdit } from "../../proposals/applied";
import type { Work } from "./state";

/** A fresh checkout of the base with the edits in it, set up. `failedSetUp` is null unless that went wrong. */
export function withChange<T>(
  { ctx, repository, base, signal, ledger }: Work,
  edits: StoredEdit[],
  use: (session: CommandSession, failedSetUp: RecordedResult | null) => Promise<T>,
): Promise<T> {
  return withCommands(ctx, { repository, commit: base.commit, signal }, async (session) => {
    await writeFiles(session, edits.map(restoreEdit));
    const setUp = await session.setUp();
    if (!setUp || setUp.exitCode === 0) return use(session, null);
    const trial = { label: "Set-up", command: session.settings.setUp, verdict: "failed", executed: null } as const;
    ledger.trials.push({ ...trial, durationMs: setUp.durationMs, logId: setUp.id });
    return use(session, setUp);
  });
}
