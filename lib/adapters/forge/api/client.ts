import { createHash } from "node:crypto";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import { ForgeError } from "../errors";
import type { HostedRepository } from "../hosted";
import { explainFailure } from "./failures";
import type { Patience } from "./patience";

const PacedOctokit = Octokit.plugin(throttling);
const GITHUB_API_VERSION = "2022-11-28";
const JSON_WEB_TOKEN = /eyJ[\w-]+\.[\w.-]+/g;
const ignore = (): void => {};
const SILENCE = { debug: ignore, info: ignore, warn: ignore, error: ignore };

type Site = Pick<HostedRepository, "forge" | "siteUrl">;

export const hostOf = ({ siteUrl }: Site): string => new URL(siteUrl).host;

/** For remembering something of a repository and its credential. */
export const keyOf = ({ siteUrl, repository, credential }: HostedRepository): string =>
  createHash("sha256")
    .update(JSON.stringify([siteUrl, repository, credential]))
    .digest("hex");

export const isGitHubsOwn = (hosted: Site): boolean =>
  hosted.forge === "github" && /^github\.com$|\.ghe\.com$/.test(hostOf(hosted));

export function apiUrlOf(hosted: Site): string {
  if (isGitHubsOwn(hosted)) return `https://api.${hostOf(hosted)}`;
  return `${hosted.siteUrl}/api/${hosted.forge === "github" ? "v3" : "v1"}`;
}

/** Gitea garbles a character whose bytes straddle two of its buffers. JSON's escapes come through whole. */
const asAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Reads the whole reply within the limit. Octokit would take one that broke off for an empty one. */
export const fetchWithin =
  (timeLimitMs: number) =>
  async (url: string, init: RequestInit): Promise<Response> => {
    const signal = AbortSignal.timeout(timeLimitMs);
    // Followed, a redirect would turn a write into a read that seems to succeed.
    const redirect = init.method === "GET" ? "follow" : "manual";
    try {
      const response = await fetch(url, {
        ...init,
        body: typeof init.body === "string" ? asAscii(init.body) : init.body,
        signal,
        redirect,
        cache: "no-store",
      });
      const body = await response.arrayBuffer();
      return new Response(body.byteLength > 0 ? body : null, response);
    } catch (error) {
      throw signal.aborted ? new Error(`no reply came within ${timeLimitMs / 1000} seconds`) : error;
    }
  };

/** Each request is tried once. It returns JSON, or throws a `ForgeError` or `ForgeBusy`. */
export function openClient(
  hosted: HostedRepository,
  { timeLimitMs }: Patience,
  login: { auth: string } | { authStrategy: unknown; auth: { appId: string; privateKey: string } },
): Octokit {
  const host = hostOf(hosted);
  const octokit = new PacedOctokit({
    ...login,
    baseUrl: apiUrlOf(hosted),
    userAgent: "winnow",
    log: SILENCE,
    request: { fetch: fetchWithin(timeLimitMs), log: SILENCE },
    // Only to space writes out, as GitHub's own service asks. Waiting for a limit to pass is left to `persist`.
    throttle: isGitHubsOwn(hosted)
      ? { id: host, onRateLimit: ignore, onSecondaryRateLimit: ignore }
      : { enabled: false },
  });
  octokit.hook.wrap("request", async (request, options) => {
    if (hosted.forge === "github") options.headers["x-github-api-version"] = GITHUB_API_VERSION;
    try {
      const response = await request(options);
      const { status, data } = response;
      if (status >= 300)
        throw new ForgeError(`${host} says that the repository has moved. Give Winnow its new address.`, status);
      if (status !== 204 && (typeof data !== "object" || data instanceof ArrayBuffer))
        throw new ForgeError(`${host} answered with something other than its API's JSON.`, status);
      return response;
    } catch (error) {
      throw explainFailure(error, host, typeof login.auth === "string" ? login.auth : JSON_WEB_TOKEN);
    }
  });
  return octokit;
}
