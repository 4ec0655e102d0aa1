import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome, Subject } from "@/lib/engines/verification/probes/model";
import { outcomeOfCommand, outcomeOfReply } from "@/lib/engines/verification/probes/oracle/outcome";
import { fillCall } from "@/lib/engines/verification/steps/values";
import type { HttpCall } from "@/lib/formats/verification/model";
import type { Stage } from "../drive/stage";
import { withMarker } from "./marker";
import { takeSnapshot } from "./snapshot";
import { filesWrittenBy, withMoment } from "./writes";

/** With no answer by then, it hangs. The wait grows for an application that has been slow before. */
const PATIENCE_MS = { http: 10_000, run: 20_000 };
const SLOWDOWN = 10;
const SETTLE_MS = 100;

/** With no vowel, a token never spells a word that an oracle or a filter looks for. */
const newToken = (): string => Array.from({ length: 6 }, () => "bcdfghjklmnprstvw"[randomInt(17)]).join("");

export async function subjectOn(stage: Stage): Promise<Subject> {
  const restoreFiles = await takeSnapshot(stage.bench);
  let slowestMs = 0;
  const limitFor = (kind: Outcome["kind"]): number => Math.max(PATIENCE_MS[kind], slowestMs * SLOWDOWN);
  const filled = (call: HttpCall): HttpCall => fillCall(call, stage.values);

  async function rewind(): Promise<void> {
    await stage.kill();
    await restoreFiles();
    stage.note("Winnow put back the files from before the first probe.");
    if (stage.hasApplication) await stage.restart();
  }

  /** False if it had to be started again. */
  async function keepAlive(isStuck = false): Promise<boolean> {
    if (!isStuck && (await stage.isAlive())) return true;
    if (await stage.restart()) await rewind();
    return false;
  }

  async function send(call: HttpCall): Promise<Outcome> {
    const reply = await stage.send(filled(call), { timeLimitMs: limitFor("http") });
    const hasHung = reply.failure?.kind === "timed-out";
    const isPlainRead = call.method === "GET" && reply.status === 200 && !reply.failure;
    return outcomeOfReply(reply, isPlainRead || (await keepAlive(hasHung)) || hasHung);
  }

  async function run(command: string): Promise<Outcome> {
    const outcome = outcomeOfCommand(await stage.run(command, { timeLimitMs: limitFor("run") }));
    // The command may be a client of the application.
    return !stage.hasApplication || (await keepAlive())
      ? outcome
      : { ...outcome, kind: "http", ending: "crashed", code: null };
  }

  return {
    ...{ newToken, rewind },
    async perform(action) {
      const outcome = await (action.kind === "http" ? send(action.call) : run(action.command));
      if (outcome.ending === "answered") slowestMs = Math.max(slowestMs, outcome.reply.durationMs);
      return outcome;
    },
    async drop(call) {
      await stage.send(filled(call), { drop: "mid-body", timeLimitMs: limitFor("http") });
      await sleep(SETTLE_MS);
      return keepAlive();
    },
    killDuring: (action, moment) =>
      withMoment(stage.bench, moment, async (reached) => {
        if (action.kind === "run") return stage.run(action.command, { killWhen: reached }).then(() => null);
        await Promise.all([stage.send(filled(action.call)), reached().then(() => stage.kill())]);
        return stage.restart();
      }),
    restart: () => stage.restart("stop"),
    filesWrittenBy: (work) => filesWrittenBy(stage.bench, work),
    withMarker: (work) => withMarker(stage.bench.repository, newToken(), work),
    settle: () => sleep(SETTLE_MS),
  };
}
