import { STATUS_CODES } from "node:http";
import type { Endpoint } from "@/lib/adapters/database/client";
import { unseal } from "@/lib/adapters/sealing";
import { PRIVATE_ADDRESS, postJson } from "@/lib/adapters/webhook/post";
import type { Payload } from "@/lib/formats/notifications/payload";
import { readRetryAfter } from "@/lib/formats/notifications/retry-after";
import { signatureHeaders } from "@/lib/formats/notifications/signature";
import { writeSlackMessage } from "@/lib/formats/notifications/slack";
import type { Runtime } from "../context";

export interface Failure {
  /** Safe to show: it holds nothing of the URL but its host. */
  cause: string;
  /** Another attempt would end the same way. */
  isFinal?: boolean;
  retryAfterMs?: number;
}

const TIMEOUT_MS = 10_000;
const GONE = 410;

export const privateAddressCause = (host: string): string =>
  `${host} is a loopback, private or link-local address. Only the owner of this Winnow installation can add an endpoint there.`;

const FAULTS: Record<string, string> = {
  ETIMEDOUT: `did not answer within ${TIMEOUT_MS / 1000} seconds`,
  ECONNREFUSED: "refused the connection",
  ECONNRESET: "closed the connection without an answer",
  ENOTFOUND: "was not found in DNS",
};

function failureOfFault(host: string, fault: string): Failure {
  if (fault === PRIVATE_ADDRESS) return { cause: privateAddressCause(host), isFinal: true };
  return { cause: `${host} ${FAULTS[fault] ?? `could not be reached (${fault})`}.` };
}

/** Error pages often quote the path that was asked for, so only a bare code such as Slack's `no_service` is kept. */
function causeOfReply(host: string, url: string, status: number, text: string): string {
  const code = /^[a-z_]{1,50}$/.test(text) && !url.includes(text) ? ` (${text})` : "";
  const advice = status >= 300 && status < 400 ? " Redirects are not followed: add the URL that it leads to." : "";
  return `${host} answered ${[status, STATUS_CODES[status]].join(" ").trim()}${code}.${advice}`;
}

/** One real request. Null when the receiver took it. */
export async function transmit(
  runtime: Runtime,
  { host, format, sealedUrl, sealedSecret, mayBePrivate }: Endpoint,
  id: string,
  payload: Payload,
): Promise<Failure | null> {
  const url = unseal(runtime.secret, sealedUrl);
  if (!url) {
    const cause =
      "Winnow's secret key has changed, so the URL cannot be decrypted. Remove the endpoint and add it again.";
    return { cause, isFinal: true };
  }
  const secret = sealedSecret && unseal(runtime.secret, sealedSecret);
  const body = JSON.stringify(format === "slack" ? writeSlackMessage(payload) : payload);
  const headers = secret ? signatureHeaders(secret, `msg_${id}`, runtime.now(), body) : {};
  const result = await postJson({ url, body, headers, mayBePrivate, timeoutMs: TIMEOUT_MS });
  if ("fault" in result) return failureOfFault(host, result.fault);
  if (result.status >= 200 && result.status < 300) return null;
  return {
    cause: causeOfReply(host, url, result.status, result.text.trim()),
    isFinal: result.status === GONE,
    retryAfterMs: readRetryAfter(result.retryAfter, runtime.now()),
  };
}
