import { type ErrorCode, isServiceError } from "@/lib/services/errors";
import { sharedRuntime } from "@/lib/services/shared-runtime";

export const STATUSES: Record<ErrorCode | "internal", number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  blocked: 422,
  rate_limited: 429,
  internal: 500,
};

export type Route<Params> = (request: Request, route: { params: Promise<Params> }) => Promise<Response>;

const headers = { "cache-control": "no-store" };

const refusal = (code: keyof typeof STATUSES, message: string): Response =>
  Response.json({ error: { code, message } }, { status: STATUSES[code], headers });

/** Answers with the work's result as JSON, or with its refusal. Any other error's cause goes only to the log. */
export async function respond(work: () => Promise<unknown>, status = 200): Promise<Response> {
  try {
    const result = await work();
    return result instanceof Response ? result : Response.json(result, { status, headers });
  } catch (error) {
    if (isServiceError(error)) return refusal(error.code, error.message);
    sharedRuntime().log.error({ err: error }, "A request failed");
    return refusal("internal", "Winnow hit an error. Its log has the cause.");
  }
}
