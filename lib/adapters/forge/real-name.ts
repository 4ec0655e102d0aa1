import { PATIENCE } from "./api/patience";
import { withSession } from "./api/session";
import type { HostedRepository } from "./hosted";

/** The owner/name that the forge uses, which differs from a URL's in case or after a rename. */
export const realNameOf = (hosted: HostedRepository): Promise<string> =>
  withSession(hosted, PATIENCE, async ({ octokit, at }) => (await octokit.rest.repos.get(at)).data.full_name);
