// The entry point of the launcher process. It imports nothing more, since being small is its whole use.
import { type Command, type Ending, runHere } from "./command";

export interface Request {
  id: number;
  command: Command;
}

export type Reply = "ready" | { id: number; chunk: Buffer } | { id: number; ending: Ending };

const reply = (message: Reply): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

process.on("message", async ({ id, command }: Request) => {
  reply({ id, ending: await runHere(command, (chunk) => reply({ id, chunk })) });
});
// The channel closes however the parent ends. The launcher leads a process group, so this also stops all that it started.
process.on("disconnect", () => process.kill(-process.pid));
reply("ready");
