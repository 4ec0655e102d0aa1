import { ForgeError, hasStatus, nullOn } from "../errors";
import type { HostedRepository } from "../hosted";
import { apiUrlOf, fetchWithin, hostOf } from "./client";
import { explainFailure } from "./failures";
import type { Patience } from "./patience";
import type { Session } from "./session";

/** GitHub wants this name with an App's token. With any other token, neither forge reads the name. */
export const GIT_USERNAME = "x-access-token";

function get(hosted: HostedRepository, patience: Patience, url: string, headers = {}): Promise<Response> {
  const init = { method: "GET", headers: { "user-agent": "winnow", ...headers } };
  return fetchWithin(patience.timeLimitMs)(url, init).catch((error) => {
    throw explainFailure(error.cause ?? error, hostOf(hosted));
  });
}

/** Both forges answer this in JSON, if only to ask for a credential. */
async function isThatForge(hosted: HostedRepository, patience: Patience): Promise<boolean> {
  const response = await get(hosted, patience, `${apiUrlOf(hosted)}/${hosted.forge === "github" ? "meta" : "version"}`);
  return response.status !== 404 && /json/.test(response.headers.get("content-type") ?? "");
}

/** A refusal or a web page means one thing from the forge, and another from some other server. */
export async function explainNoAccess(hosted: HostedRepository, patience: Patience, error: unknown): Promise<unknown> {
  if (!hasStatus(error, 200, 400, 401, 404, 405, 410) || (await isThatForge(hosted, patience))) return error;
  const name = hosted.forge === "github" ? "GitHub" : "Gitea or Forgejo";
  return new ForgeError(
    `${hosted.siteUrl} does not answer as ${name} does. Check the address and the kind of forge.`,
    error.status,
  );
}

export async function canPush(session: Session, patience: Patience): Promise<boolean> {
  const { hosted, octokit, at, token } = session;
  // Comments are told apart by their author, so a token that may not ask who it is would fail later.
  await session.login();
  const found = await octokit.rest.repos.get(at).catch(nullOn(404));
  if (!found)
    throw new ForgeError(
      `${hostOf(hosted)} has no repository ${hosted.repository}, or the credential gives no access to it.`,
      404,
    );
  if (found.data.archived || (hosted.credential.kind === "token" && !found.data.permissions?.push)) return false;

  // Those are the account's rights. The token may have fewer, and only git's own door tells.
  const url = `${hosted.siteUrl}/${hosted.repository}.git/info/refs?service=git-receive-pack`;
  const authorization = `Basic ${Buffer.from(`${GIT_USERNAME}:${token}`).toString("base64")}`;
  const { ok, status } = await get(hosted, patience, url, { authorization });
  if (status >= 500 || status === 429)
    throw new ForgeError(`${hostOf(hosted)} failed to answer (${status}).`, status, true);
  return ok;
}
