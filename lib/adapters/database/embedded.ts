import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";

/**
 * How much a WebAssembly function must run before V8 optimises it. At the default, a start alone sets off seconds of
 * compiling, whose memory is never given back.
 */
const ONLY_HOT_CODE = "--wasm-tiering-budget=100000000";
/** The system caches the files too, and can take that memory back. */
const SETTINGS = ["-c", "shared_buffers=32MB"];

const open = (folder: string): Promise<PGlite> =>
  PGlite.create(folder, { startParams: [...PGlite.defaultStartParams, ...SETTINGS] });

/** Makes the database if there is none. The caller holds the folder's lock. */
export async function openPglite(folder: string): Promise<PGlite> {
  setFlagsFromString(ONLY_HOT_CODE);
  if (!existsSync(folder)) {
    // Set up under another name, so that a first start that is interrupted leaves no half-made database.
    const fresh = `${folder}.new`;
    await rm(fresh, { recursive: true, force: true });
    await (await open(fresh)).close();
    await rename(fresh, folder);
  }
  return open(folder);
}
