import { type ErrorCode, ServiceError } from "@/lib/services/errors";

export interface ServerOptions {
  server: string;
  token?: string;
  json?: boolean;
}

const TIME_LIMIT_MS = 10 * 60_000;

export async function callServer<Reply>(
  { server, token }: ServerOptions,
  method: string,
  path: string,
  body?: unknown,
): Promise<Reply> {
  if (!token || !/^[\w-]+$/.test(token.trim())) {
    throw new ServiceError(
      "unauthenticated",
      "This needs a token. Create one under Settings, Tokens, and put it in WINNOW_TOKEN.",
    );
  }
  const response = await fetch(`${server}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  }).catch((error: Error) => {
    const cause = error.cause instanceof Error ? error.cause.message : error.message;
    throw new Error(`No Winnow answers at ${server} (${cause}). Start one, or name it with --server.`);
  });

  const reply = (await response.json().catch(() => null)) as { error?: { code: ErrorCode; message: string } } | null;
  if (reply?.error?.message) throw new ServiceError(reply.error.code, reply.error.message);
  if (!response.ok || !reply) throw new Error(`${server} answered ${response.status}, and not as Winnow would.`);
  return reply as Reply;
}
