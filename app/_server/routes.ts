import { actorOfToken } from "@/lib/services/access/tokens";
import type { WorkspaceContext } from "@/lib/services/context";
import { type ErrorCode, isServiceError, ServiceError } from "@/lib/services/errors";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import { workspaceContext } from "./context";

const STATUSES: Record<ErrorCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  blocked: 422,
};
const MOST_BODY_BYTES = 1024 * 1024;

type Handler<Params> = (ctx: WorkspaceContext, request: Request, params: Params) => Promise<unknown>;
type Route<Params> = (request: Request, route: { params: Promise<Params> }) => Promise<Response>;

async function respond(work: () => Promise<unknown>): Promise<Response> {
  const headers = { "cache-control": "no-store" };
  try {
    const result = await work();
    return result instanceof Response ? result : Response.json(result, { headers });
  } catch (error) {
    if (isServiceError(error))
      return Response.json(
        { error: { code: error.code, message: error.message } },
        { status: STATUSES[error.code], headers },
      );
    sharedRuntime().log.error({ err: error }, "A request failed");
    return Response.json(
      { error: { code: "internal", message: "Winnow hit an error. Its log has the cause." } },
      { status: 500, headers },
    );
  }
}

/** A route that the dashboard's own pages read, with the session's cookie. */
export function sessionRoute<Params extends { slug: string }>(handle: Handler<Params>): Route<Params> {
  return (request, route) =>
    respond(async () => {
      const params = await route.params;
      return handle(await workspaceContext(params.slug), request, params);
    });
}

/** A route of the HTTP API. The token names the workspace, and cookies count for nothing. */
export function tokenRoute<Params = object>(handle: Handler<Params>): Route<Params> {
  return (request, route) =>
    respond(async () => {
      const token = /^Bearer (\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
      const runtime = sharedRuntime();
      const actor = token ? await actorOfToken(runtime, token) : null;
      if (!actor) throw new ServiceError("unauthenticated", "The token is missing, wrong or revoked.");
      return handle(await enterWorkspace({ ...runtime, actor }), request, await route.params);
    });
}

export async function jsonBody(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MOST_BODY_BYTES) throw new ServiceError("invalid", "The request is over the limit of 1 MB.");
    chunks.push(chunk);
  }
  try {
    return size === 0 ? {} : JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw new ServiceError("invalid", "The request's body is not JSON.");
  }
}
