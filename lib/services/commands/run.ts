import type { CommandResult } from "@/lib/adapters/commands/execute";
import { type Command, type Workbench, withWorkbench } from "@/lib/adapters/commands/workbench";
import { type Repository, storableText } from "@/lib/adapters/database/client";
import { isOnBranch } from "@/lib/adapters/git/history";
import { wordsOf } from "@/lib/formats/command-line";
import { shortCommit } from "@/lib/formats/ids";
import { DAY_MS } from "@/lib/formats/time";
import type { Runtime, WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { mirrorOf } from "../workspaces/repositories";
import { type CommandSettings, cacheOf, commandSettingsOf } from "./settings";

export interface CommandRequest {
  repository: Repository;
  /** A full id, which the mirror has. */
  commit: string;
  /** The admin who approved this one run. A commit that is on no branch needs one. */
  approvedBy?: string | null;
  signal?: AbortSignal;
}

export interface RecordedResult extends CommandResult {
  /** Of its `CommandRun`. */
  id: string;
}

/** A workbench whose commands are stored, with their logs. */
export interface CommandSession extends Workbench {
  settings: CommandSettings;
  run(command: Command): Promise<RecordedResult>;
  /** Null if the repository has no set-up command. */
  setUp(): Promise<RecordedResult | null>;
}

const LOG_DAYS = 90;
const LOG_TAIL = 20_000;

/** Why a repository's commands cannot run, or null when they can. */
export function commandsBlock({ isEnabled, repository }: CommandSettings): string | null {
  return isEnabled ? null : `Commands are off for ${repository}. An admin can turn them on in Settings → Commands.`;
}

async function requireEnabled(ctx: WorkspaceContext, repository: string): Promise<CommandSettings> {
  const settings = await commandSettingsOf(ctx, repository);
  const block = commandsBlock(settings);
  if (block) throw new ServiceError("blocked", block);
  return settings;
}

/** For callers that have checked their own permission. It stops, and throws, when the signal fires or Winnow shuts down. */
export async function withCommands<T>(
  ctx: WorkspaceContext,
  { repository, commit, approvedBy, signal: wish }: CommandRequest,
  work: (session: CommandSession) => Promise<T>,
): Promise<T> {
  const settings = await requireEnabled(ctx, repository.name);
  const ref = { gitDir: mirrorOf(ctx, repository).gitDir, commit };
  const isOwnCode = await isOnBranch(ref);
  if (!isOwnCode && !approvedBy) {
    const where = `${shortCommit(commit)} is on no branch of ${repository.name}`;
    throw new ServiceError("blocked", `${where}, so an admin must approve each run of it.`);
  }
  const wrapper = wordsOf(settings.wrapper);
  if (!wrapper) throw new Error("The wrapper is not one plain command.");
  const signal = AbortSignal.any([ctx.closing, ...(wish ? [wish] : [])]);
  const options = {
    folder: settings.folder,
    timeLimitMs: settings.timeLimitMinutes * 60_000,
    // A stranger's code gets no secret, and cannot leave anything for a later run to pick up.
    variables: isOwnCode ? settings.variables : [],
    cache: isOwnCode && settings.keepsCache ? cacheOf(ctx, repository.name) : null,
  };

  return withWorkbench(ref, { ...options, wrapper, signal }, (bench) => {
    const run = async (command: Command): Promise<RecordedResult> => {
      await requireEnabled(ctx, repository.name);
      const startedAt = ctx.now();
      const result = await bench.run(isOwnCode ? command : { ...command, variables: [] });
      signal.throwIfAborted();
      const { ending, exitCode, durationMs } = result;
      const { id } = await ctx.db.commandRun.create({
        select: { id: true },
        data: {
          ...{ workspaceId: ctx.workspace.id, repository: repository.name, commit },
          ...{ ending, exitCode, durationMs, startedAt },
          words: command.words.map(storableText),
          folder: command.folder ?? settings.folder,
          log: storableText(result.log),
        },
      });
      return { ...result, id };
    };
    const setUp = async (): Promise<RecordedResult | null> =>
      settings.setUp ? run({ words: ["sh", "-ec", settings.setUp] }) : null;
    return work({ ...bench, settings, run, setUp });
  });
}

/** As much of a stored log as a packet carries. */
export async function logTail({ db }: Runtime, id: string | null | undefined): Promise<string> {
  const stored = id ? await db.commandRun.findUnique({ where: { id }, select: { log: true } }) : null;
  return stored?.log.slice(-LOG_TAIL) ?? "";
}

/** The record of a command stays; its log does not. */
export async function pruneCommandLogs({ db, now }: Runtime): Promise<void> {
  const startedAt = { lt: new Date(now().getTime() - LOG_DAYS * DAY_MS) };
  await db.commandRun.updateMany({ where: { startedAt, log: { not: "" } }, data: { log: "" } });
}
