import { createReadStream } from "node:fs";
import { messageOf } from "@/lib/formats/problem";

const FILE_ERRORS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a folder. Name one file.",
  EACCES: "You may not read it.",
};

/** Reads a file, or standard input for `-`. An error names the file. */
export async function readInput<T>(file: string, read: (chunks: AsyncIterable<Uint8Array>) => Promise<T>): Promise<T> {
  try {
    return await read(file === "-" ? process.stdin : createReadStream(file));
  } catch (error) {
    throw new Error(`${file}: ${FILE_ERRORS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}`);
  }
}
