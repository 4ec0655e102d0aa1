import type { WorkspaceContext } from "@/lib/services/context";
import { ServiceError } from "@/lib/services/errors";
import { workspaceContext } from "./context";
import { type Route, respond } from "./replies";

type Handler<Params> = (ctx: WorkspaceContext, request: Request, params: Params) => Promise<unknown>;

/** A browser names the page behind every request that can change something, and sends its cookies whatever the page. */
function requireOwnPage({ publicUrl }: WorkspaceContext, { method, headers }: Request): void {
  if (method === "GET" || method === "HEAD") return;
  const origin = URL.parse(headers.get("origin") ?? "");
  if (origin?.origin === publicUrl || origin?.host === headers.get("host")) return;
  throw new ServiceError("forbidden", "Only Winnow's own pages can send this. A script needs a token and the API.");
}

/** A route that the dashboard's own pages call, with the session's cookie. */
export function sessionRoute<Params extends { slug: string }>(handle: Handler<Params>): Route<Params> {
  return (request, route) =>
    respond(async () => {
      const params = await route.params;
      const ctx = await workspaceContext(params.slug);
      requireOwnPage(ctx, request);
      return handle(ctx, request, params);
    });
}
