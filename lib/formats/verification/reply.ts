/** What came back from the application. */
export interface HttpReply {
  /** Null if no reply began. */
  status: number | null;
  /** With names in lower case. Each cookie of `set-cookie` has a line. */
  headers: Record<string, string>;
  body: string;
  /** Undefined unless the body is JSON. */
  json: unknown;
  /** Null when the whole reply was read. `unsent` means that the request was not allowed, or was not valid HTTP. */
  failure: { kind: "unsent" | "down" | "closed" | "timed-out" | "too-large" | "dropped"; message: string } | null;
  durationMs: number;
}

/** What a command came to. */
export interface CommandReply {
  ending: "exited" | "killed" | "timed_out" | "stopped" | "not_started";
  /** Null unless it exited. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** Undefined unless standard output is JSON. */
  json: unknown;
  durationMs: number;
}

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
