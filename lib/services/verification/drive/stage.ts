import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { SendOptions } from "@/lib/adapters/loopback/http";
import type { EvidenceFile } from "@/lib/engines/verification/model";
import { endingOf } from "@/lib/engines/verification/steps/expect";
import { marked } from "@/lib/engines/verification/steps/transcript";
import type { Values } from "@/lib/engines/verification/steps/values";
import type { Application, HttpCall } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import { applicationOn } from "./application";
import { type RecorderOptions, recorder, type Subject } from "./evidence";
import { stageOf } from "./primitives";

export interface StageOptions extends RecorderOptions {
  app: Application | null;
  signal?: AbortSignal;
}

export interface RunOptions {
  /** For `${name}`. They stay text, whatever they hold. */
  values?: Values;
  env?: Record<string, string>;
  input?: string;
  /** In place of the workbench's. */
  timeLimitMs?: number;
  /** Called as it starts. If it still runs when that resolves, it is killed as by a crash, and its ending is `stopped`. */
  killWhen?(): Promise<unknown>;
}

/** A checkout with its application running. What is done within `record` is written to that evidence. */
export interface Stage {
  bench: Workbench;
  round: number;
  hasApplication: boolean;
  /** `PORT` and `BASE_URL`, if there is an application. */
  values: Values;
  /** One at a time. It first restarts an application that an earlier subject left dead. */
  record<T>(subject: Subject, work: () => Promise<T>): Promise<{ value: T; evidence: EvidenceFile[] }>;
  note(text: string): void;
  /** As it is, with no `${name}` filled in. A failure is in the reply; `drop` hangs up midway. */
  send(call: HttpCall, options?: Pick<SendOptions, "drop" | "timeLimitMs">): Promise<HttpReply>;
  /** A line for `sh`. */
  run(command: string, options?: RunOptions): Promise<CommandReply>;
  /** With SIGKILL. */
  kill(): Promise<void>;
  /** Ends it if it runs, by default with a kill. Null once it is ready again, and else a sentence on why it is not. */
  restart(how?: "stop" | "kill"): Promise<string | null>;
  /** Whether the application runs and answers. */
  isAlive(): Promise<boolean>;
}

export class NotReadyError extends Error {
  constructor(
    message: string,
    /** The application's log. */
    readonly evidence: EvidenceFile[],
  ) {
    super(message);
  }
}

/**
 * Starts the application, if there is one, and ends it however the work ends. Its log is kept as evidence of
 * `application`. Throws a `NotReadyError`, with no work done, if it never becomes ready.
 */
export async function withStage<T>(
  bench: Workbench,
  options: StageOptions,
  work: (stage: Stage) => Promise<T>,
): Promise<T> {
  const open = recorder(bench, options);
  if (!options.app) return work(stageOf(bench, null, options, open));
  const { start } = options.app;
  const app = await applicationOn(bench, options.app, options.signal);

  async function keepLog(...closing: string[]): Promise<EvidenceFile[]> {
    await app.end("stop");
    const recording = await open({ id: "application", evidencePath: null });
    recording.write(marked("$", start), `with PORT=${app.variables().PORT}`);
    for (const ending of app.endings)
      recording.write(marked("app|", ending.log), `The application ${endingOf(ending)}.`);
    recording.write(...closing);
    return recording.keep();
  }

  try {
    const problem = await app.start();
    if (problem) throw new NotReadyError(problem, await keepLog(problem));
    const value = await work(stageOf(bench, app, options, open));
    await keepLog();
    return value;
  } finally {
    await app.end("stop");
  }
}
