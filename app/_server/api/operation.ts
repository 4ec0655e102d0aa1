import type { z } from "zod";
import { denial, type TokenScope } from "@/lib/engines/review/permissions";
import { decodeText } from "@/lib/formats/text";
import { actorOfToken } from "@/lib/services/access/tokens";
import { authorize, type WorkspaceContext } from "@/lib/services/context";
import { type ErrorCode, parseInput, ServiceError } from "@/lib/services/errors";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import { parseJson, readBody } from "../body";
import { filesIn, type SentFiles } from "../files";
import { type Route, respond } from "../replies";

const MOST_JSON_MEGABYTES = 1;

type Fields = z.ZodObject;

export interface Operation<Params = Fields, Query = Fields, Body = z.ZodType, Reply = z.ZodType> {
  /** What a generated client calls it. */
  id: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Under /api/v1, with parameters as `{name}`. */
  path: string;
  /** The token needs any one of these. */
  scopes: [TokenScope, ...TokenScope[]];
  summary: string;
  params?: Params;
  query?: Query;
  /** A JSON body. */
  body?: Body;
  /** In place of `body`: the files that the body holds. They reach the handler unread, and limiting them is the handler's job. */
  file?: string;
  status?: 201 | 202;
  /** Whatever the handler returns beyond this is left out. */
  reply: Reply;
  /** Its refusals besides those of the token and of malformed input. */
  refusals?: ErrorCode[];
}

interface Input<Params, Query, Body> {
  params: z.output<Params>;
  query: z.output<Query>;
  body: z.output<Body>;
  /** The name is for a body that is one file. */
  readFiles(name?: string): Promise<SentFiles>;
}

export type ApiRoute = Route<object> & { operation: Operation };

/** The token names the workspace, and cookies count for nothing. */
async function tokenContext(request: Request): Promise<WorkspaceContext> {
  const token = /^Bearer (\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  const runtime = sharedRuntime();
  const actor = token ? await actorOfToken(runtime, token) : null;
  if (!actor) throw new ServiceError("unauthenticated", "The token is missing, wrong or revoked.");
  return enterWorkspace({ ...runtime, actor });
}

async function readJson(request: Request): Promise<unknown> {
  const body = await readBody(request, MOST_JSON_MEGABYTES);
  return parseJson(decodeText(body).text, "The request's body");
}

/** Makes a route's handler from the same declaration that the OpenAPI document is made from. */
export function apiRoute<Params extends Fields, Query extends Fields, Body extends z.ZodType, Reply extends z.ZodType>(
  operation: Operation<Params, Query, Body, Reply>,
  handle: (ctx: WorkspaceContext, input: Input<Params, Query, Body>) => Promise<z.input<Reply>>,
): ApiRoute {
  const { scopes, params, query, body, reply, status } = operation;
  const handler: Route<object> = (request, route) =>
    respond(async () => {
      const ctx = await tokenContext(request);
      // Services check this too. Here it spares reading the body of a request that will be refused.
      authorize(ctx, scopes.find((scope) => !denial(ctx.grant, scope)) ?? scopes[0]);
      const input = {
        params: params && parseInput(params, await route.params),
        query: query && parseInput(query, Object.fromEntries(new URL(request.url).searchParams)),
        body: body && parseInput(body, await readJson(request)),
        readFiles: (name?: string) => filesIn(request, name),
      };
      return reply.parse(await handle(ctx, input as Input<Params, Query, Body>));
    }, status);
  return Object.assign(handler, { operation });
}
