import { mkdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { CommitRef } from "../git/commit-source";
import { checkOut } from "./checkout";
import { resolveInside } from "./confine";
import { allowedVariables, cacheVariables, hideValues, searchPath, type Variables } from "./environment";
import type { CommandResult } from "./execute";
import { clearLeftoverRuns, makeRunFolder } from "./folder";
import { type Running, startSupervisor } from "./supervisor";

export interface WorkbenchOptions {
  /** Where commands start, relative to the repository. */
  folder?: string;
  /** Names of the server's variables that commands may see. */
  variables?: string[];
  /** A folder that outlives the checkout, for package managers' downloads. */
  cache?: string | null;
  /** Goes before every command. It may hold `{root}`, `{cwd}`, `{cache}` and `{variables}`. */
  wrapper?: string[];
  /** For each command. */
  timeLimitMs: number;
  signal?: AbortSignal;
}

export interface Command {
  /** The program and its arguments, which no shell reads. */
  words: string[];
  /** In place of the workbench's. */
  folder?: string;
  env?: Variables;
  /** Names of the server's variables that it may see, besides the workbench's. */
  variables?: string[];
  /** In place of the workbench's. */
  timeLimitMs?: number;
  input?: string;
  keepsOutput?: boolean;
  /** Hands over the means to read and end a command while it runs. */
  onStart?(running: Running): void;
}

/** A throwaway checkout, and the means to run its code. */
export interface Workbench {
  ref: CommitRef;
  repository: string;
  /** An empty folder beside it, for what commands read and write. */
  exchange: string;
  /** Several can run at once. When one resolves, all that it started has ended. */
  run(command: Command): Promise<CommandResult>;
  /** The real place of a path, relative to the repository or absolute; null if it leads out of the workbench. */
  locate(path: string): Promise<string | null>;
  /** Hides the values of variables in text that a command wrote. Logs have had it done. */
  hide(text: string): string;
}

function wrap(wrapper: string[], places: Record<string, string>, env: Variables): string[] {
  return wrapper.flatMap((word) =>
    word === "{variables}"
      ? Object.keys(env).flatMap((name) => ["--env", name])
      : word.replace(/\{(\w+)\}/g, (whole, name: string) => (Object.hasOwn(places, name) && places[name]) || whole),
  );
}

async function workingFolder(repository: string, folder: string): Promise<string> {
  const place = await resolveInside(repository, folder);
  if (place && (await stat(place).catch(() => null))?.isDirectory()) return place;
  throw new Error(`The working folder "${folder}" is not a folder inside the repository.`);
}

/** `ref.commit` is a full id. However the work ends, no process and no file of it is left. */
export async function withWorkbench<T>(
  ref: CommitRef,
  options: WorkbenchOptions,
  work: (bench: Workbench) => Promise<T>,
): Promise<T> {
  if (process.platform === "win32") throw new Error("Running a repository's commands needs Linux or macOS.");
  const { wrapper = [], signal } = options;
  await clearLeftoverRuns();
  const root = await makeRunFolder();
  const supervisor = startSupervisor(root);
  signal?.addEventListener("abort", supervisor.stop);
  try {
    const under = (name: string): string => join(root, name);
    const [repository, exchange, home, temporary] = [under("repo"), under("exchange"), under("home"), under("tmp")];
    const cache = options.cache ?? under("cache");
    for (const folder of [repository, exchange, home, temporary, cache]) await mkdir(folder, { recursive: true });
    await checkOut(ref, repository);
    const allowed = allowedVariables(options.variables ?? []);
    const handedOut = { ...allowed };
    const hide = (text: string): string => hideValues(text, handedOut);
    const usual = { CI: "true", NO_COLOR: "1", LANG: "C.UTF-8", ...cacheVariables(cache), ...allowed };

    return await work({
      ref,
      repository,
      exchange,
      hide,
      locate: (path) => resolveInside(root, path.startsWith("/") ? path : `repo/${path}`),
      async run({ words, folder = options.folder ?? "", env: own, input = "", keepsOutput = false, ...command }) {
        const { variables = [], timeLimitMs = options.timeLimitMs } = command;
        const granted = allowedVariables(variables);
        Object.assign(handedOut, granted);
        const cwd = await workingFolder(repository, folder);
        const env = { ...usual, ...granted, ...own, HOME: home, TMPDIR: temporary };
        signal?.throwIfAborted();
        const execution = {
          words: [...wrap(wrapper, { root, cwd, cache }, env), ...words],
          env: { ...env, PATH: searchPath() },
          ...{ cwd, input, keepsOutput, timeLimitMs },
        };
        const result = await supervisor.run(execution, (running) =>
          command.onStart?.({ ...running, takeLog: () => running.takeLog().then(hide) }),
        );
        return { ...result, log: hide(result.log) };
      },
    });
  } finally {
    signal?.removeEventListener("abort", supervisor.stop);
    await supervisor.close();
  }
}
