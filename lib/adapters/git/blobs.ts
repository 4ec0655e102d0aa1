import { type FileContent, MOST_FILE_BYTES, TOO_LARGE } from "../files/source";
import { runCommand, runHere } from "../processes/command";
import { gitCommand } from "./run";

const NEWLINE = 0x0a;
/** Beyond this, passing the bytes through the launcher costs more than it saves. */
const MOST_BLOBS_RELAYED = 500;

/** Returns a function that takes the output of `git cat-file --batch`, in pieces of any size. */
function batchParser(visit: (content: FileContent) => void): (chunk: Buffer) => void {
  let header = "";
  let body: { content: Buffer | null; size: number; filled: number } | null = null;
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (body) {
        // Each blob is followed by a newline, which is counted here and not copied.
        const taken = Math.min(body.size + 1 - body.filled, chunk.length - at);
        if (body.content) chunk.copy(body.content, body.filled, at, at + taken);
        body.filled += taken;
        at += taken;
        if (body.filled <= body.size) continue;
        visit(body.content ?? { obstacle: TOO_LARGE });
        body = null;
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at);
      header += chunk.toString("latin1", at, end === -1 ? chunk.length : end);
      if (end === -1) break;
      at = end + 1;
      const size = Number(header.split(" ")[2]);
      header = "";
      if (Number.isNaN(size)) visit({ obstacle: "git does not have its content" });
      else body = { content: size > MOST_FILE_BYTES ? null : Buffer.allocUnsafe(size), size, filled: 0 };
    }
  };
}

/** Streams many blobs out of one git process, in order, holding only one at a time. */
export async function readBlobs(
  gitDir: string,
  ids: string[],
  visit: (index: number, content: FileContent) => void,
): Promise<void> {
  if (ids.length === 0) return;
  let count = 0;
  const parse = batchParser((content) => visit(count++, content));
  const command = gitCommand(["cat-file", "--batch", "--buffer"], { cwd: gitDir, input: `${ids.join("\n")}\n` });
  const run = ids.length > MOST_BLOBS_RELAYED ? runHere : runCommand;
  const thrown: unknown[] = [];
  await run({ ...command, mostBytes: Number.POSITIVE_INFINITY }, (chunk) => {
    try {
      if (thrown.length === 0) parse(chunk);
    } catch (error) {
      thrown.push(error);
    }
  });
  if (thrown.length > 0) throw thrown[0];
  if (count < ids.length) throw new Error(`git stopped after ${count} of ${ids.length} files.`);
}
