import { spawn } from "node:child_process";
import { type FileContent, MOST_FILE_BYTES, TOO_LARGE } from "../files/source";
import { gitEnvironment, SAFE_CONFIG } from "./run";

const NEWLINE = 0x0a;

/** Streams many blobs out of one git process, in order, holding only one at a time. */
export async function readBlobs(
  gitDir: string,
  ids: string[],
  visit: (index: number, content: FileContent) => void,
): Promise<void> {
  if (ids.length === 0) return;
  const child = spawn("git", [...SAFE_CONFIG, "cat-file", "--batch", "--buffer"], {
    cwd: gitDir,
    env: gitEnvironment(),
    stdio: ["pipe", "pipe", "ignore"],
  });
  // A process that fails to start, or ends early, shows up below as missing output.
  child.on("error", () => {});
  child.stdin.on("error", () => {}).end(`${ids.join("\n")}\n`);

  let index = 0;
  let header = "";
  let body: { content: Buffer | null; size: number; filled: number } | null = null;
  try {
    for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
      for (let at = 0; at < chunk.length; ) {
        if (body) {
          // Each blob is followed by a newline, which is counted here and not copied.
          const taken = Math.min(body.size + 1 - body.filled, chunk.length - at);
          if (body.content) chunk.copy(body.content, body.filled, at, at + taken);
          body.filled += taken;
          at += taken;
          if (body.filled <= body.size) continue;
          visit(index++, body.content ?? { obstacle: TOO_LARGE });
          body = null;
          continue;
        }
        const end = chunk.indexOf(NEWLINE, at);
        header += chunk.toString("latin1", at, end === -1 ? chunk.length : end);
        if (end === -1) break;
        at = end + 1;
        const size = Number(header.split(" ")[2]);
        header = "";
        if (Number.isNaN(size)) visit(index++, { obstacle: "git does not have its content" });
        else body = { content: size > MOST_FILE_BYTES ? null : Buffer.allocUnsafe(size), size, filled: 0 };
      }
    }
  } finally {
    child.kill();
  }
  if (index < ids.length) throw new Error(`git stopped after ${index} of ${ids.length} files.`);
}
