import type { Workbench } from "@/lib/adapters/commands/workbench";
import { bodyOf, noReply } from "@/lib/adapters/loopback/http";
import { commandLines, exchangeLines, marked } from "@/lib/engines/verification/steps/transcript";
import { fillCommand } from "@/lib/engines/verification/steps/values";
import { jsonIn } from "@/lib/formats/verification/reply";
import type { ApplicationProcess } from "./application";
import type { Recording, recorder } from "./evidence";

import type { Stage, StageOptions } from "./stage";

const NO_APPLICATION = "The request names no application to start.";

export function stageOf(
  bench: Workbench,
  app: ApplicationProcess | null,
  options: StageOptions,
  open: ReturnType<typeof recorder>,
): Stage {
  const { round, signal } = options;
  let recording: Recording | null = null;
  const write = (...parts: string[]): void => recording?.write(...parts);
  const writeNews = async (): Promise<void> => {
    const news = await app?.takeNews();
    if (news) write(marked("app|", news));
  };

  const stage: Stage = {
    ...{ bench, round, hasApplication: app !== null, values: { ...app?.variables() } },
    note: write,
    async record(subject, work) {
      signal?.throwIfAborted();
      const opened = await open(subject);
      recording = opened;
      try {
        await app?.takeNews();
        if (app && !(await app.isAlive())) await stage.restart();
        const value = await work();
        await writeNews();
        return { value, evidence: await opened.keep() };
      } finally {
        recording = null;
      }
    },
    async send(call, sending) {
      const reply = app ? await app.send(call, sending) : noReply("unsent", NO_APPLICATION);
      signal?.throwIfAborted();
      write(...exchangeLines(call, bodyOf(call), reply));
      return reply;
    },
    async run(command, { values, env: own, killWhen, ...rest } = {}) {
      const { line, env } = fillCommand(command, values ?? {});
      let isRunning = true;
      const { ending, exitCode, durationMs, output, errorLog, log } = await bench.run({
        ...rest,
        words: ["sh", "-c", line],
        env: { ...app?.variables(), ...(recording && { EVIDENCE_DIR: recording.folder }), ...own, ...env },
        keepsOutput: true,
        onStart: ({ kill }) => void killWhen?.().then(() => isRunning && kill()),
      });
      isRunning = false;
      signal?.throwIfAborted();
      // The log stands in for output that is too large, and says why a command could not start.
      const [stdout, stderr] = errorLog === undefined ? ["", log] : [output ?? log, errorLog];
      const reply = { ending, exitCode, durationMs, stdout, stderr, json: jsonIn(stdout) };
      write(...commandLines(command, env, reply));
      return reply;
    },
    async kill() {
      await writeNews();
      if (!app?.isRunning()) return;
      await app.end("kill");
      await writeNews();
      write("Winnow killed the application.");
    },
    async restart(how = "kill") {
      if (how === "stop" && app?.isRunning()) {
        await app.end("stop");
        write("Winnow asked the application to stop.");
      }
      await stage.kill();
      const problem = app ? await app.start() : NO_APPLICATION;
      write(problem ?? "Winnow started the application again, and it is ready.");
      return problem;
    },
    isAlive: async () => (await app?.isAlive()) ?? false,
  };
  return stage;
}
