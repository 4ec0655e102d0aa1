import { type ErrorCode, ServiceError } from "@/lib/services/errors";
import { formOf } from "./form";

export interface ServerOptions {
  server: string;
  token?: string;
  json?: boolean;
  timeLimitMs?: number;
}

const TIME_LIMIT_MS = 10 * 60_000;
const UPLOAD_TIME_LIMIT_MS = 60 * 60_000;

async function exchange<Reply>(
  { server, token }: ServerOptions,
  path: string,
  type: string,
  request: RequestInit,
): Promise<Reply> {
  if (!token || !/^[\w-]+$/.test(token.trim())) {
    throw new ServiceError(
      "unauthenticated",
      "This needs a token. Create one under Settings, Tokens, and put it in WINNOW_TOKEN.",
    );
  }
  const response = await fetch(`${server}/api/v1${path}`, {
    ...request,
    headers: { authorization: `Bearer ${token.trim()}`, "content-type": type },
  }).catch((error: Error) => {
    const cause = error.cause instanceof Error ? error.cause.message : error.message;
    throw new Error(`No Winnow answers at ${server} (${cause}). Start one, or name it with --server.`);
  });

  const reply = (await response.json().catch(() => null)) as { error?: { code: ErrorCode; message: string } } | null;
  if (reply?.error?.message) throw new ServiceError(reply.error.code, reply.error.message);
  if (!response.ok || !reply) throw new Error(`${server} answered ${response.status}, and not as Winnow would.`);
  return reply as Reply;
}

export function callServer<Reply>(
  options: ServerOptions,
  method: string,
  path: string,
  body?: unknown,
): Promise<Reply> {
  return exchange(options, path, "application/json", {
    method,
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(options.timeLimitMs ?? TIME_LIMIT_MS),
  });
}

export function sendFiles<Reply>(
  options: ServerOptions,
  path: string,
  query: Record<string, string>,
  files: string[],
): Promise<Reply> {
  const { type, body } = formOf(files);
  // To be able to follow a redirect, fetch would keep a copy of all that it has sent.
  const streaming = { body: body as unknown as BodyInit, duplex: "half", redirect: "error", window: null } as const;
  const request = { ...streaming, method: "POST", signal: AbortSignal.timeout(UPLOAD_TIME_LIMIT_MS) };
  return exchange(options, `${path}?${new URLSearchParams(query)}`, type, request);
}
