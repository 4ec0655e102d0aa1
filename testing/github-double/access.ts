import { generateKeyPairSync, randomBytes, verify } from "node:crypto";
import type { ForgeCredential } from "@/lib/adapters/forge/hosted";
import { BOT } from "../test-forge";
import { Refusal, type Repo, timestamp } from "./model";

export const APP_ID = 4242;
export const APP_SLUG = "winnow";

export interface Caller {
  login: string;
  /** For an installation token: the repositories that it is good for. */
  repositories?: string[];
  expiresAt?: number;
}

const newToken = (prefix: string): string => `${prefix}_${randomBytes(18).toString("hex")}`;

/** One account with a token, and one App. */
export class Access {
  readonly token = newToken("ghp");
  installationTokenSeconds = 3600;
  private readonly callers = new Map<string, Caller>([[this.token, { login: BOT }]]);
  private privateKey?: string;

  /** Made on first use, since it takes a while. */
  appCredential(): Extract<ForgeCredential, { kind: "app" }> {
    this.privateKey ??= generateKeyPairSync("rsa", { modulusLength: 2048 })
      .privateKey.export({ type: "pkcs1", format: "pem" })
      .toString();
    return { kind: "app", appId: String(APP_ID), privateKey: this.privateKey };
  }

  installationTokens(): string[] {
    return [...this.callers.keys()].filter((token) => token !== this.token);
  }

  revoke(token: string): void {
    this.callers.delete(token);
  }

  issueInstallationToken(repositories: string[]): { token: string; expires_at: string } {
    const [token, expiresAt] = [newToken("ghs"), Date.now() + this.installationTokenSeconds * 1000];
    this.callers.set(token, { login: `${APP_SLUG}[bot]`, repositories, expiresAt });
    return { token, expires_at: timestamp(expiresAt) };
  }

  /** Null for a stranger. */
  callerOf(authorization: string | undefined): Caller | null {
    if (!authorization) return null;
    const [scheme, value = ""] = authorization.split(" ");
    const token = /^basic$/i.test(scheme) ? Buffer.from(value, "base64").toString().split(":")[1] : value;
    const caller = this.callers.get(token);
    if (!caller || Date.now() >= (caller.expiresAt ?? Number.POSITIVE_INFINITY))
      throw new Refusal(401, "Bad credentials");
    return caller;
  }

  requireApp(authorization = ""): void {
    const [, signed, payload, signature] = /^bearer ([\w-]+\.([\w-]+))\.([\w-]+)$/i.exec(authorization) ?? [];
    if (
      !signed ||
      !verify("sha256", Buffer.from(signed), this.appCredential().privateKey, Buffer.from(signature, "base64url"))
    )
      throw new Refusal(401, "A JSON web token could not be decoded");
    const { iss, iat, exp } = JSON.parse(Buffer.from(payload, "base64url").toString());
    const now = Date.now() / 1000;
    if (Number(iss) !== APP_ID) throw new Refusal(401, "'Issuer' claim ('iss') is not this App");
    if (!(iat <= now && now < exp && exp <= now + 600))
      throw new Refusal(401, "The JSON web token is not valid at this time");
  }
}

/** The App is installed wherever the account was given access, and with the same rights. */
export function rightsOf(caller: Caller | null, repo: Repo): Repo["access"] {
  const isCovered = caller && (caller.repositories?.includes(repo.name) ?? true);
  const granted = isCovered ? repo.access : "none";
  return granted === "none" && !repo.isPrivate ? "read" : granted;
}
