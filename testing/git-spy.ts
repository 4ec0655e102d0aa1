import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

export interface GitSpy {
  /** To use as PATH. */
  path: string;
  /** The arguments and environment of every git command that has been started with it. */
  seen(): string;
}

/** Stands in front of git, and notes all that a process list would show of it. */
export function spyOnGit(folder: string): GitSpy {
  const notes = join(folder, "notes");
  mkdirSync(folder, { recursive: true });
  writeFileSync(notes, "");
  const script = `#!/bin/sh\n{ echo "git $*"; env; } >> '${notes}'\nPATH="\${PATH#*:}" exec git "$@"\n`;
  writeFileSync(join(folder, "git"), script, { mode: 0o755 });
  return { path: folder + delimiter + process.env.PATH, seen: () => readFileSync(notes, "utf8") };
}

/** A token as it is, and as git sends it. */
export const formsOf = (token: string): string[] => [token, Buffer.from(`x-access-token:${token}`).toString("base64")];
