import { join } from "node:path";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { Piscina } from "piscina";
import { packageRoot } from "./package-root";

export type ReportProgress = (progress: string) => void;
type Task = (input: never, report: ReportProgress) => Promise<unknown>;

export interface ThreadCall {
  name: string;
  input: unknown;
  progress: MessagePort;
}

/** Runs heavy work off the event loop, one call at a time. */
export interface Thread<Tasks extends Record<string, Task>> {
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options?: { signal?: AbortSignal; onProgress?: ReportProgress },
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  stop(): Promise<void>;
}

export interface ThreadLimits {
  /** It ends after this long without a call. */
  idleMs: number;
  heapMegabytes: number;
}

/** The call took the thread past its heap limit. The next call gets a new thread. */
export const ranOutOfMemory = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException | null)?.code === "ERR_WORKER_OUT_OF_MEMORY";

/** The thread starts when first called. Without limits it lives on, so what it has parsed serves the next call. */
export function startThread<Tasks extends Record<string, Task>>(bundle: string, limits?: ThreadLimits): Thread<Tasks> {
  const pool = new Piscina({
    filename: join(packageRoot(), "dist", bundle),
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: limits?.idleMs ?? Number.POSITIVE_INFINITY,
    atomics: "disabled",
    ...(limits && {
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMegabytes, maxYoungGenerationSizeMb: 16 },
    }),
  });
  return {
    async run(name, input, { signal, onProgress } = {}) {
      const { port1, port2 } = new MessageChannel();
      port1.on("message", (progress: string) => onProgress?.(progress));
      try {
        const call: ThreadCall = { name, input, progress: port2 };
        return await pool.run(call, { signal, transferList: [port2] as never });
      } finally {
        port1.close();
      }
    },
    stop: () => pool.destroy(),
  };
}
