import { errorReply, type Reply, type Request } from "./exchange";

export interface Fault {
  /** A pattern is tried on the request's `line`. */
  when: RegExp | ((request: Request) => boolean);
  /** How many requests it strikes. One, unless told. */
  times?: number;
  /** Awaited before the request is handled. */
  before?(request: Request): unknown;
  /** Awaited once the request has had its effect, before the reply. */
  after?(request: Request): unknown;
  /** Answers so, and does not handle the request. */
  status?: number;
  rateLimit?: { kind: "primary" | "secondary"; seconds?: number };
  /** Handles the request, and then drops the connection, or half of the reply, or answers with this status. */
  loseReply?: true | "half" | number;
}

export interface ArmedFault extends Fault {
  hits: number;
}

export function strike(faults: ArmedFault[], request: Request): Fault | undefined {
  const fault = faults.find(
    ({ when, hits, times = 1 }) => hits < times && (when instanceof RegExp ? when.test(request.line) : when(request)),
  );
  if (fault) fault.hits++;
  return fault;
}

export const failureReply = (status: number): Reply => errorReply(status, "Server Error");

/** What the fault answers in place of handling the request, if anything. */
export function refusalOf({ status, rateLimit }: Fault): Reply | undefined {
  if (!rateLimit) return status ? failureReply(status) : undefined;
  const { kind, seconds } = rateLimit;
  if (kind === "secondary") {
    const message = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
    return {
      ...errorReply(status ?? 403, message),
      headers: seconds === undefined ? {} : { "retry-after": String(seconds) },
    };
  }
  const reset = String(Math.floor(Date.now() / 1000) + (seconds ?? 3600));
  const headers = { "x-ratelimit-limit": "5000", "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset };
  return { ...errorReply(status ?? 403, "API rate limit exceeded for user ID 1."), headers };
}
