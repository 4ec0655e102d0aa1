import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;
/** A whole CI fleet may share one token. */
export const MOST_REQUESTS = 30_000;
/** Each costs a slow hash, and a whole company may share one address. */
export const MOST_SIGN_INS = 600;
/** As in next.config.ts, where a larger body fails without a cause. */
const MOST_ACTION_MEGABYTES = 5;
const MOST_CALLERS = 50_000;

const UNCOUNTED = /^\/(?:_next\/static\/|api\/(?:health|ready)$)/;
const SIGN_IN = /^\/(?:sign-in|api\/auth\/)/;
const SESSION_COOKIE = /authjs\.session-token(?:\.0)?=([^;]+)/;

export interface Arrival {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  address: string;
}

export interface Refusal {
  status: 413 | 429;
  code: "invalid" | "rate_limited";
  message: string;
  retryAfterSeconds?: number;
}

function credentialOf({ authorization = "", cookie = "" }: IncomingHttpHeaders): string | undefined {
  // A proxy's own Basic login may be the same for everyone.
  const secret = /^Bearer (\S+)/i.exec(authorization)?.[1] ?? SESSION_COOKIE.exec(cookie)?.[1];
  return secret && createHash("sha256").update(secret).digest("base64");
}

function tooLargeAction({ headers }: Arrival): Refusal | null {
  if (!headers["next-action"] || !(Number(headers["content-length"]) > MOST_ACTION_MEGABYTES * 1024 ** 2)) return null;
  return { status: 413, code: "invalid", message: `The request is over the limit of ${MOST_ACTION_MEGABYTES} MB.` };
}

/** Returns a check that counts a request against its caller's minute. It reads no body, and nothing from the database. */
export function requestLimits(now: () => number): (arrival: Arrival) => Refusal | null {
  const minutes = new LRUCache<string, { endsAt: number; count: number }>({ max: MOST_CALLERS });

  function count(caller: string, most: number, things: string): Refusal | null {
    const known = minutes.get(caller);
    const minute = known && known.endsAt > now() ? known : { endsAt: now() + MINUTE_MS, count: 0 };
    minutes.set(caller, minute);
    if (++minute.count <= most) return null;
    const wait = Math.ceil((minute.endsAt - now()) / 1000);
    const message = `The request is over the limit of ${most.toLocaleString("en")} ${things} a minute. Try again in ${wait} s.`;
    return { status: 429, code: "rate_limited", message, retryAfterSeconds: wait };
  }

  function tooMany({ method, path, headers, address }: Arrival): Refusal | null {
    if (method === "POST" && SIGN_IN.test(path)) return count(`sign-in ${address}`, MOST_SIGN_INS, "sign-ins");
    const credential = credentialOf(headers);
    // Nothing has checked the credential yet, so its first use counts against the address, or a new one each time would never be counted.
    const refusal = credential && minutes.has(credential) ? null : count(address, MOST_REQUESTS, "requests");
    return refusal ?? (credential ? count(credential, MOST_REQUESTS, "requests") : null);
  }

  return (arrival) => (UNCOUNTED.test(arrival.path) ? null : (tooMany(arrival) ?? tooLargeAction(arrival)));
}
