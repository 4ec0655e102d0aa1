import { createPrivateKey } from "node:crypto";
import { createAppAuth } from "@octokit/auth-app";
import type { Octokit } from "@octokit/rest";
import { LRUCache } from "lru-cache";
import { ForgeError, nullOn } from "../errors";
import type { ForgeCredential, HostedRepository } from "../hosted";
import { hostOf, keyOf, openClient } from "./client";
import type { Patience } from "./patience";

type AppCredential = Extract<ForgeCredential, { kind: "app" }>;

export interface Installation {
  /** Good for the one repository. */
  token: string;
  /** The name under which the App writes. */
  login: string;
}

/** Longer than the longest git command, which must not outlive its token. */
const EXPIRY_MARGIN_MS = 15 * 60_000;

const installations = new LRUCache<string, Installation>({ max: 500 });

function readPrivateKey(text: string): string {
  try {
    const key = createPrivateKey(text.replaceAll("\\n", "\n").trim());
    if (key.asymmetricKeyType === "rsa") return key.export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    // The decoder's own words would help nobody.
  }
  throw new ForgeError("The App's private key cannot be read. Give the whole of the .pem file from GitHub.", null);
}

function appClient(hosted: HostedRepository, { appId, privateKey }: AppCredential, patience: Patience): Octokit {
  if (hosted.forge !== "github") throw new ForgeError("Only GitHub has Apps. Use a token for Gitea or Forgejo.", null);
  if (!/^[\w.]+$/.test(appId)) throw new ForgeError("The App's ID is the number on its settings page.", null);
  const auth = { appId, privateKey: readPrivateKey(privateKey) };
  return openClient(hosted, patience, { authStrategy: createAppAuth, auth });
}

export async function installationOf(
  hosted: HostedRepository,
  app: AppCredential,
  patience: Patience,
): Promise<Installation> {
  const known = installations.get(keyOf(hosted));
  if (known) return known;

  const { apps } = appClient(hosted, app, patience).rest;
  const [owner = "", repo = ""] = hosted.repository.split("/");
  const found = await apps.getRepoInstallation({ owner, repo }).catch(nullOn(404));
  if (!found) {
    const cause = `The App is not installed on ${hosted.repository}, or ${hostOf(hosted)} has no such repository.`;
    throw new ForgeError(cause, 404);
  }
  const { data, headers } = await apps.createInstallationAccessToken({
    installation_id: found.data.id,
    repositories: [repo],
  });
  const installation = { token: data.token, login: `${found.data.app_slug}[bot]` };
  const ttl = Date.parse(data.expires_at) - (Date.parse(headers.date ?? "") || Date.now()) - EXPIRY_MARGIN_MS;
  if (ttl > 0) installations.set(keyOf(hosted), installation, { ttl });
  return installation;
}

export const forgetInstallation = (hosted: HostedRepository): void => void installations.delete(keyOf(hosted));
