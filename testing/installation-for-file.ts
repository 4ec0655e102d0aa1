import { afterAll } from "vitest";
import { type Installation, type InstallationOptions, openInstallation } from "./installation";

/** One installation for a test file, since opening one takes seconds. Each test connects a workspace of its own. */
export async function installationForFile(options?: InstallationOptions): Promise<Installation> {
  const winnow = await openInstallation(options);
  afterAll(() => winnow.close());
  return winnow;
}
