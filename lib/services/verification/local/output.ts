import { existsSync } from "node:fs";
import { mkdir, readFile, realpath, rename, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { CycleState } from "@/lib/engines/verification/model";
import { evidenceOf } from "@/lib/engines/verification/report";
import { confined } from "@/lib/engines/verification/steps/evidence-paths";
import { messageOf } from "@/lib/formats/problem";
import { ServiceError } from "../../errors";

/** Under the output folder. */
export const OWN_FOLDER = "verification";
export const REPORT_FILE = `${OWN_FOLDER}/report.md`;
export const BUNDLE_FILE = `${OWN_FOLDER}/fixes.bundle`;
export const CLONE_FOLDER = `${OWN_FOLDER}/clone.git`;
const STATE_FILE = `${OWN_FOLDER}/state.json`;

export interface Saved {
  /** Stands for the repository, the commits and the request. */
  key: string;
  state: CycleState;
}

async function made(out: string): Promise<string> {
  await mkdir(join(out, OWN_FOLDER), { recursive: true, mode: 0o700 });
  return realpath(out);
}

/** The default is named after the key, so that the same command finds its state again, even after a restart of the machine. */
export async function makeOutput(named: string | undefined, key: string): Promise<string> {
  const { XDG_STATE_HOME = "" } = process.env;
  const home = isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), ".local/state");
  const out = named ?? join(home, "winnow/verifications", key);
  return made(out)
    .catch((error) => (named === undefined ? made(join(tmpdir(), `winnow-verify-${key}`)) : Promise.reject(error)))
    .catch((error) => {
      throw new ServiceError("invalid", `Nothing can be written under ${out}: ${messageOf(error)}`);
    });
}

export async function readSaved(out: string): Promise<Saved | null> {
  try {
    const saved = JSON.parse(await readFile(join(out, STATE_FILE), "utf8"));
    return saved.state.version === 1 && Array.isArray(saved.state.phases) ? saved : null;
  } catch {
    return null;
  }
}

/** A kill leaves the old state or the new, never half of one. */
export async function writeSaved(out: string, saved: Saved): Promise<void> {
  const file = join(out, STATE_FILE);
  await writeFile(`${file}.new`, JSON.stringify(saved));
  await rename(`${file}.new`, file);
}

/** Makes room for a new cycle. An earlier one's files are kept, in a numbered folder. */
export async function setAside(out: string, earlier: CycleState | undefined): Promise<void> {
  const evidence = earlier ? evidenceOf(earlier).flatMap(({ path }) => confined(path) ?? []) : [];
  const present = [REPORT_FILE, BUNDLE_FILE, CLONE_FOLDER, ...evidence, STATE_FILE].filter((path) =>
    existsSync(join(out, path)),
  );
  let number = 1;
  while (existsSync(join(out, OWN_FOLDER, `earlier-${number}`))) number++;
  for (const path of present) {
    const kept = join(out, OWN_FOLDER, `earlier-${number}`, path);
    await mkdir(dirname(kept), { recursive: true });
    await rename(join(out, path), kept);
  }
}
