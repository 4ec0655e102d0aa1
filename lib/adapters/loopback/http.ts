import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { plural } from "@/lib/formats/text";
import type { HttpCall } from "@/lib/formats/verification/model";
import { type HttpReply, jsonIn } from "@/lib/formats/verification/reply";

/** Numeric, so that no name is ever looked up. */
export interface Address {
  host: "127.0.0.1" | "::1";
  port: number;
}

export interface SendOptions {
  /** For the whole exchange. */
  timeLimitMs?: number;
  /** Hangs up after half of the body, or after the whole request. */
  drop?: "mid-body" | "before-reply";
  signal?: AbortSignal;
}

type Failure = NonNullable<HttpReply["failure"]>;

const TIME_LIMIT_MS = 30_000;
const MOST_REPLY_MB = 8;
/** Lets the application read what was sent, before the connection goes. */
const LINGER_MS = 100;

export const originOf = ({ host, port }: Address): string => `http://${host === "::1" ? "[::1]" : host}:${port}`;

export const bodyOf = ({ body, json }: HttpCall): string => body ?? JSON.stringify(json) ?? "";

export function noReply(kind: Failure["kind"], message: string): HttpReply {
  return { status: null, headers: {}, body: "", json: undefined, failure: { kind, message }, durationMs: 0 };
}

/** Dots and escapes stay as they were written. A whole URL, such as a saved `Location`, must be the application's own. */
function targetOf(path: string, { port }: Address): string {
  const own = new RegExp(`^http://(?:127\\.0\\.0\\.1|localhost|\\[::1\\]):${port}(?=/)`, "i");
  const target = path.replace(own, "");
  if (!target.startsWith("/")) throw new Error('requests go only to the application, so a path starts with "/"');
  return target.replace(/[^!-~]+/g, (text) => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

function open(address: Address, call: HttpCall, body: Buffer): ClientRequest {
  const isJson = call.body === undefined ? call.json !== undefined : jsonIn(call.body) !== undefined;
  const given = Object.entries(call.headers).map(([name, value]) => [name.toLowerCase(), value]);
  const headers = {
    accept: "*/*",
    ...(isJson && { "content-type": "application/json" }),
    ...Object.fromEntries(given),
  };
  if (body.length > 0 && !("transfer-encoding" in headers)) headers["content-length"] ??= body.length;
  // With no agent, there is no proxy and no connection that is kept.
  return request({ ...address, method: call.method, path: targetOf(call.path, address), headers, agent: false });
}

const headersOf = (response: IncomingMessage | undefined): Record<string, string> =>
  Object.fromEntries(Object.entries(response?.headers ?? {}).map(([name, value]) => [name, [value].flat().join("\n")]));

/** Never rejects, and never follows a redirect. */
export async function sendTo(address: Address, call: HttpCall, options: SendOptions = {}): Promise<HttpReply> {
  const { timeLimitMs = TIME_LIMIT_MS, drop, signal } = options;
  const started = performance.now();
  const sent = Buffer.from(bodyOf(call));
  let outgoing: ClientRequest;
  try {
    outgoing = open(address, call, sent);
  } catch (error) {
    return noReply("unsent", `The request was not sent: ${(error as Error).message}.`);
  }

  const chunks: Buffer[] = [];
  const timers: NodeJS.Timeout[] = [];
  let response: IncomingMessage | undefined;
  const hangUp = (): void => void outgoing.destroy();
  signal?.addEventListener("abort", hangUp);
  const failure = await new Promise<Failure | null>((resolve) => {
    const failAfter = (ms: number, kind: Failure["kind"], message: string): void =>
      void timers.push(setTimeout(resolve, ms, { kind, message }));
    const onError = ({ code, message }: NodeJS.ErrnoException): void =>
      resolve(
        code === "ECONNREFUSED"
          ? { kind: "down", message: "Nothing listens on the application's port." }
          : { kind: "closed", message: `The connection ended with no whole reply (${code ?? message}).` },
      );
    failAfter(timeLimitMs, "timed-out", `No whole reply came within ${plural(timeLimitMs / 1000, "second")}.`);
    // An application may refuse a large body, and close, while that is still being written.
    outgoing.on("error", (error) => response?.complete || onError(error));
    outgoing.on("response", (incoming) => {
      response = incoming;
      let room = MOST_REPLY_MB * 1024 * 1024;
      incoming.on("error", onError).on("end", () => resolve(null));
      incoming.on("data", (chunk: Buffer) => {
        room -= chunk.length;
        if (room >= 0) chunks.push(chunk);
        else resolve({ kind: "too-large", message: `The reply is larger than ${MOST_REPLY_MB} MB.` });
      });
    });
    const dropAfter = (ms: number, when: string) => (): void => failAfter(ms, "dropped", `Winnow hung up ${when}.`);
    if (drop === "mid-body" && sent.length > 0)
      outgoing.write(sent.subarray(0, sent.length >> 1), dropAfter(LINGER_MS, "halfway through the body"));
    else outgoing.end(sent, drop && dropAfter(0, "before the reply"));
  });
  signal?.removeEventListener("abort", hangUp);
  timers.forEach(clearTimeout);
  hangUp();

  const body = Buffer.concat(chunks).toString();
  const durationMs = Math.round(performance.now() - started);
  return {
    status: response?.statusCode ?? null,
    headers: headersOf(response),
    body,
    json: jsonIn(body),
    failure,
    durationMs,
  };
}
