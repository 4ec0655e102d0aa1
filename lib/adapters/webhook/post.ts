import { lookup } from "node:dns";
import { type IncomingMessage, request as requestHttp } from "node:http";
import { request as requestHttps } from "node:https";
import type { LookupFunction } from "node:net";
import { hasPrivateAddress, isPublicAddress } from "./addresses";

export interface Post {
  url: string;
  body: string;
  headers: Record<string, string>;
  mayBePrivate: boolean;
  timeoutMs: number;
}

/** A fault is only ever a code, since an error's message may quote the URL. */
export type PostResult = { status: number; retryAfter: string | undefined; text: string } | { fault: string };

export const PRIVATE_ADDRESS = "PRIVATE_ADDRESS";
const MOST_REPLY_BYTES = 1024;

/** The socket connects to the very addresses that are checked here, so a name cannot change its answer in between. */
const lookUpPublic: LookupFunction = (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    const refusal = Object.assign(new Error("The address is not public."), { code: PRIVATE_ADDRESS });
    done(addresses.every(isPublicAddress) ? null : refusal, found, family);
  });

async function startOf(reply: IncomingMessage): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of reply) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length >= MOST_REPLY_BYTES) break;
    }
  } catch {
    // The status has arrived, and is the answer.
  }
  return bytes.toString("utf8", 0, MOST_REPLY_BYTES);
}

/** Follows no redirect, and never throws. */
export async function postJson({ url, body, headers, mayBePrivate, timeoutMs }: Post): Promise<PostResult> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const target = new URL(url);
    if (!mayBePrivate && hasPrivateAddress(target)) return { fault: PRIVATE_ADDRESS };
    const request = target.protocol === "https:" ? requestHttps : requestHttp;
    const options = {
      method: "POST",
      headers: { ...headers, "content-type": "application/json", "user-agent": "Winnow" },
      // A pooled socket could be one that was opened without the check.
      agent: false,
      lookup: mayBePrivate ? undefined : lookUpPublic,
      signal,
    };
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request(target, options, resolve).on("error", reject).end(body);
    });
    return { status: reply.statusCode ?? 0, retryAfter: reply.headers["retry-after"], text: await startOf(reply) };
  } catch (error) {
    return { fault: signal.aborted ? "ETIMEDOUT" : ((error as NodeJS.ErrnoException).code ?? "UNKNOWN") };
  }
}
