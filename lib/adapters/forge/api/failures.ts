import { messageOf } from "@/lib/formats/problem";
import { oneLine, shorten } from "@/lib/formats/text";
import { HOUR_MS } from "@/lib/formats/time";
import { ForgeBusy, ForgeError } from "../errors";

type Headers = Record<string, string | undefined>;

interface Reply {
  status: number;
  headers: Headers;
  data?: { message?: unknown; errors?: unknown };
}

const UNSTATED_WAIT_MS = 60_000;
const LONGEST_LIMIT_MS = HOUR_MS;

/** In the order that GitHub gives. Its times are read against its own clock, which may not agree with this one. */
function rateLimitWaitMs({ status, headers }: Reply, complaint: string): number | null {
  if (status !== 403 && status !== 429) return null;
  const now = Date.parse(headers.date ?? "") || Date.now();
  const after = headers["retry-after"];
  if (after) return /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now || UNSTATED_WAIT_MS;
  if (headers["x-ratelimit-remaining"] === "0")
    return Number(headers["x-ratelimit-reset"]) * 1000 - now + 1000 || UNSTATED_WAIT_MS;
  return status === 429 || /rate limit|abuse detection/i.test(complaint) ? UNSTATED_WAIT_MS : null;
}

function complaintOf({ data }: Reply): string {
  const details = Array.isArray(data?.errors) ? data.errors : [];
  return [
    data?.message,
    ...details.map((detail) => detail?.message ?? (detail?.code ? `${detail.field} is ${detail.code}` : detail)),
  ]
    .filter((part) => typeof part === "string" && part !== "")
    .join(": ");
}

/** Turns what Octokit throws into an error that is safe to show and to log, even if a proxy has echoed the secret. */
export function explainFailure(error: unknown, host: string, secret?: string | RegExp): ForgeError | ForgeBusy {
  if (error instanceof ForgeError || error instanceof ForgeBusy) return error;
  const quote = (text: string): string =>
    shorten(oneLine(secret ? text.replaceAll(secret, "[hidden]") : text), 300).replace(/\.$/, "");
  const reply = (error as { response?: Reply }).response;
  if (!reply)
    return new ForgeError(`${host} could not be reached: ${quote(messageOf(error)) || "no connection"}.`, null, true);

  const { status, headers } = reply;
  const complaint = quote(complaintOf(reply));
  const waitMs = rateLimitWaitMs(reply, complaint);
  if (waitMs !== null)
    return new ForgeBusy(host, new Date(Date.now() + Math.min(Math.max(waitMs, 0), LONGEST_LIMIT_MS)));

  const answer = complaint ? `${status}: ${complaint}` : status;
  if (status === 401)
    return new ForgeError(
      `${host} did not accept the credential (${answer}). It may be mistyped, expired or revoked.`,
      status,
    );
  if (status >= 500 || status === 408) return new ForgeError(`${host} failed to answer (${answer}).`, status, true);
  const permissions = status === 403 && headers["x-accepted-github-permissions"];
  const advice = permissions ? ` The credential needs ${quote(permissions)}.` : "";
  return new ForgeError(`${host} refused the request (${answer}).${advice}`, status);
}
