import { afterAll } from "vitest";
import { type Installation, openInstallation } from "./installation";

/** One installation for a test file, since opening one takes seconds. Each test connects a workspace of its own. */
export async function installationForFile(): Promise<Installation> {
  const winnow = await openInstallation();
  afterAll(() => winnow.close());
  return winnow;
}
