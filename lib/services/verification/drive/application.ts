import { setTimeout as sleep } from "node:timers/promises";
import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Running } from "@/lib/adapters/commands/supervisor";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import { type Address, noReply, originOf, type SendOptions, sendTo } from "@/lib/adapters/loopback/http";
import { freePort } from "@/lib/adapters/loopback/port";
import { endingOf } from "@/lib/engines/verification/steps/expect";
import { fillText } from "@/lib/engines/verification/steps/values";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import type { Application, HttpCall } from "@/lib/formats/verification/model";
import type { HttpReply } from "@/lib/formats/verification/reply";

/** An application, through all its starts. It keeps its port. */
export interface ApplicationProcess {
  variables(): { PORT: string; BASE_URL: string };
  /** Null once it is ready, and else a sentence on why it is not. */
  start(): Promise<string | null>;
  end(how: "stop" | "kill"): Promise<void>;
  isRunning(): boolean;
  /** Whether it runs, and its ready address answers. */
  isAlive(): Promise<boolean>;
  send(call: HttpCall, options?: SendOptions): Promise<HttpReply>;
  /** What it has written since this was last called. */
  takeNews(): Promise<string>;
  /** Of each start that has ended. */
  endings: CommandResult[];
}

const READY_URL = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\]|0\.0\.0\.0):\$\{PORT\}(\/.*)?$/i;
const POLL_MS = 50;
const DYING_MS = 250;
const ANSWER_WITHIN_MS = 10_000;

/** A page that asks for a credential is being served. */
const showsReady = ({ status }: HttpReply): boolean =>
  status !== null && (status < 400 || status === 401 || status === 403);

function lastWords(log: string): string {
  const lines = log.split("\n").filter((line) => line.trim());
  const line = lines.findLast((each) => /error\b|not found/i.test(each) && !/^\s+at /.test(each)) ?? lines.at(-1);
  return line ? `Its log says: ${shorten(oneLine(line), 200)}` : "It wrote nothing.";
}

export async function applicationOn(
  bench: Workbench,
  app: Application,
  signal?: AbortSignal,
): Promise<ApplicationProcess> {
  const [, readyHost, readyPath = "/"] = READY_URL.exec(app.ready) ?? [];
  const readyCall = { method: "GET", path: readyPath, headers: {} };
  const port = await freePort();
  let address: Address = { host: "127.0.0.1", port };
  let current: { running: Running; ended: Promise<void> } | null = null;
  let latest: Running | null = null;
  const endings: CommandResult[] = [];
  const variables: ApplicationProcess["variables"] = () => ({ PORT: `${port}`, BASE_URL: originOf(address) });

  function launch(): Promise<void> {
    return new Promise((started, failed) => {
      const onStart = (running: Running): void => {
        current = { running, ended };
        latest = running;
        started();
      };
      const words = ["sh", "-c", fillText(app.start, variables())];
      const ended = bench
        .run({ words, env: variables(), timeLimitMs: DAY_MS, onStart })
        .then((result) => void endings.push(result), failed)
        .then(() => {
          current = null;
          started();
        });
    });
  }

  async function end(how: "stop" | "kill"): Promise<void> {
    current?.running[how]();
    await current?.ended;
  }

  async function waitUntilReady(): Promise<string | null> {
    const deadline = performance.now() + app.readyWithinSeconds * 1000;
    let heard = "Nothing listened on the port that it was given in PORT.";
    while (current && performance.now() < deadline) {
      signal?.throwIfAborted();
      // An application that is told `localhost` listens on one of the two.
      for (const host of ["127.0.0.1", "::1"] as const) {
        const timeLimitMs = Math.max(deadline - performance.now(), POLL_MS);
        const reply = await sendTo({ host, port }, readyCall, { timeLimitMs, signal });
        if (current && showsReady(reply)) {
          address = { host, port };
          return null;
        }
        if (reply.status !== null) heard = `${readyPath} answered ${reply.status}.`;
        else if (reply.failure?.kind === "timed-out" && timeLimitMs > 1000) heard = `${readyPath} never answered.`;
      }
      await sleep(POLL_MS);
    }
    const isLate = current !== null;
    await end("kill");
    signal?.throwIfAborted();
    const ending = endings.at(-1);
    if (!ending) return "The application was interrupted before it was ready.";
    const said = lastWords(ending.log);
    if (isLate)
      return `The application was not ready within ${plural(app.readyWithinSeconds, "second")}. ${heard} ${said}`;
    const hint = ending.exitCode === 0 ? " Its start command must stay in the foreground." : "";
    return `The application ${endingOf(ending)} before it was ready.${hint} ${said}`;
  }

  async function send(call: HttpCall, options?: SendOptions): Promise<HttpReply> {
    // Once it has ended, its port may be another program's.
    if (!current) return noReply("down", "The application is not running.");
    const { ended } = current;
    const reply = await sendTo(address, call, { ...options, signal });
    // It may be dying, and its last words belong beside this request.
    if (reply.failure?.kind === "closed") await Promise.race([ended, sleep(DYING_MS)]);
    return reply;
  }

  return {
    ...{ variables, end, send, endings },
    async start() {
      if (!readyHost) return `The ready address must begin with http://127.0.0.1:\${PORT}, and is ${app.ready}.`;
      await launch();
      return waitUntilReady();
    },
    isRunning: () => current !== null,
    isAlive: async () => (await send(readyCall, { timeLimitMs: ANSWER_WITHIN_MS })).status !== null,
    takeNews: async () => (await latest?.takeLog()) ?? "",
  };
}
