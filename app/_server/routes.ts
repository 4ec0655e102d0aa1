import type { WorkspaceContext } from "@/lib/services/context";
import { workspaceContext } from "./context";
import { type Route, respond } from "./replies";

type Handler<Params> = (ctx: WorkspaceContext, request: Request, params: Params) => Promise<unknown>;

/** A route that the dashboard's own pages read, with the session's cookie. */
export function sessionRoute<Params extends { slug: string }>(handle: Handler<Params>): Route<Params> {
  return (request, route) =>
    respond(async () => {
      const params = await route.params;
      return handle(await workspaceContext(params.slug), request, params);
    });
}
