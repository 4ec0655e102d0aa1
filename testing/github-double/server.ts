import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { answerStorage } from "./actions";
import { answerApi, type Site } from "./api";
import { errorReply, type Reply, type Request } from "./exchange";
import { type ArmedFault, failureReply, refusalOf, strike } from "./faults";
import { Refusal } from "./model";
import { answerGit } from "./smart-http";

export interface Traffic {
  faults: ArmedFault[];
  requests: Request[];
  /** What went wrong in the double itself, in a fault's callback, or in `inspect`. */
  problems: string[];
  inspect?(request: Request, reply: Reply): string[];
}

async function readRequest(incoming: IncomingMessage): Promise<Request> {
  const url = new URL(incoming.url ?? "/", `http://${incoming.headers.host}`);
  const [method, body] = [incoming.method ?? "GET", await buffer(incoming)];
  const path = url.pathname.replace(/^\/api\/v3(?=\/)/, "");
  const commands = path.endsWith("/git-receive-pack") ? body.toString("latin1").split("0000PACK")[0] : "";
  const refs = [...commands.matchAll(/[0-9a-f]{40} (refs\/[^\0\s]+)/g)].map(([, ref]) => ref);
  const kind = path !== url.pathname ? "api" : refs.length > 0 ? "push" : "git";
  return {
    kind,
    method,
    path,
    line: [method, path, ...refs].join(" "),
    url,
    headers: incoming.headers as Request["headers"],
    body,
  };
}

async function answer(site: Site, request: Request): Promise<Reply> {
  try {
    if (request.path.startsWith("/storage/")) return answerStorage(site.repos, request);
    return request.kind === "api" ? answerApi(site, request) : await answerGit(site, request);
  } catch (error) {
    if (error instanceof Refusal) return errorReply(error.status, error.message, error.errors);
    throw error;
  }
}

function send(response: ServerResponse, { status, headers, body }: Reply, isCutShort = false): void {
  const isJson = body !== undefined && !Buffer.isBuffer(body);
  const bytes = isJson ? Buffer.from(JSON.stringify(body)) : (body ?? Buffer.alloc(0));
  response.writeHead(status, { ...(isJson && { "content-type": "application/json; charset=utf-8" }), ...headers });
  if (isCutShort) response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
  else response.end(bytes);
}

async function serve(site: Site, traffic: Traffic, request: Request, response: ServerResponse): Promise<void> {
  traffic.requests.push(request);
  const fault = strike(traffic.faults, request);
  await fault?.before?.(request);
  const reply = (fault && refusalOf(fault)) ?? (await answer(site, request));
  if (request.kind === "api") traffic.problems.push(...(traffic.inspect?.(request, reply) ?? []));
  await fault?.after?.(request);

  const loss = fault?.loseReply;
  if (loss === true) response.destroy();
  else send(response, typeof loss === "number" ? failureReply(loss) : reply, loss === "half");
}

export async function listen(site: Site, traffic: Traffic): Promise<{ siteUrl: string; close(): Promise<void> }> {
  const server = createServer(async (incoming, response) => {
    // A client that is killed may leave its request unfinished.
    const request = await readRequest(incoming).catch(() => null);
    if (!request) return;
    await serve(site, traffic, request, response).catch((error) => {
      traffic.problems.push(`${request.line}: ${error.stack}`);
      send(response, failureReply(500));
    });
  });
  // Tests block this thread with git, and a timer that fired late would close a connection as it is being reused.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    siteUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
