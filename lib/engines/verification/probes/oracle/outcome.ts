import { oneLine, shorten } from "@/lib/formats/text";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import type { Outcome } from "../model";

export function outcomeOfReply(reply: HttpReply, isAlive: boolean): Outcome {
  const { failure, status, headers, body } = reply;
  const unanswered = !isAlive ? "crashed" : failure?.kind === "timed-out" ? "hung" : "closed";
  const ending = isAlive && (!failure || failure.kind === "too-large") ? "answered" : unanswered;
  return { kind: "http", ending, code: ending === "answered" ? status : null, headers, text: body, stderr: "", reply };
}

export function outcomeOfCommand(reply: CommandReply): Outcome {
  const { exitCode, stdout, stderr } = reply;
  // The shell reports a child that aborted or broke its memory as 128 plus the signal.
  const hasExited = reply.ending === "exited" && ![132, 134, 135, 136, 139].includes(exitCode ?? 0);
  const ending = hasExited ? "answered" : reply.ending === "timed_out" ? "hung" : "crashed";
  return { kind: "run", ending, code: hasExited ? exitCode : null, headers: {}, text: stdout, stderr, reply };
}

/** By its status or exit code alone. A form's redirect counts, unless it leads to a page for signing in. */
export function claimsSuccess({ kind, code, headers }: Outcome): boolean {
  if (kind === "run" || code === null) return code === 0;
  return code < 300 || ([302, 303].includes(code) && !/log-?in|sign-?in|error/i.test(headers.location ?? ""));
}

export const isMissing = ({ kind, code }: Outcome): boolean => kind === "http" && (code === 404 || code === 410);

export const excerpt = (text: string): string => shorten(oneLine(text), 100);

/** To follow a subject: "answered 404". */
export function answerOf({ kind, ending, code }: Outcome): string {
  if (ending === "answered") return kind === "http" ? `answered ${code}` : `exited with ${code}`;
  if (ending === "crashed") return kind === "http" ? "brought the application down" : "crashed";
  return ending === "hung" ? "hung" : "closed the connection with no reply";
}
