import type { z } from "zod";
import { isTooDeep, TOO_DEEP } from "@/lib/formats/nesting";

export type ErrorCode =
  "unauthenticated" | "forbidden" | "not_found" | "invalid" | "conflict" | "blocked" | "rate_limited";

/** A refusal that the caller can act on. Pages, routes and commands each translate the code. */
export class ServiceError extends Error {
  override readonly name = "ServiceError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** By name, because the web app's bundles each hold their own copy of the class. */
export function isServiceError(error: unknown): error is ServiceError {
  return error instanceof Error && error.name === "ServiceError";
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new ServiceError("not_found", `${what} was not found.`);
  return value;
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  if (isTooDeep(input)) throw new ServiceError("invalid", `The input cannot be read. ${TOO_DEEP}`);
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  // The schemas' own messages are whole sentences; the library's need to be told which field they are about.
  const place = issue?.message.endsWith(".") || !issue?.path.length ? "" : `${issue.path.join(".")}: `;
  throw new ServiceError("invalid", `${place}${issue?.message}`);
}
