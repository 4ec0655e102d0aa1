import type { Action, HttpCall } from "@/lib/formats/verification/model";
import type { CommandReply, HttpReply } from "@/lib/formats/verification/reply";
import type { Issue } from "../model";

export type Driven = Exclude<Action, { kind: "playwright" }>;

/** What a request or a command came to. */
export interface Outcome {
  kind: Driven["kind"];
  /** `closed`: the connection ended with no reply, and the application lives. */
  ending: "answered" | "closed" | "hung" | "crashed";
  /** The status or exit code. Null unless it answered. */
  code: number | null;
  /** With names in lower case. */
  headers: Record<string, string>;
  /** The body, or standard output. */
  text: string;
  stderr: string;
  reply: HttpReply | CommandReply;
}

/** Files at the checkout's root, which an input that stays text cannot reach. */
export interface Marker {
  /** One for each usual extension, the first with none. */
  names: [string, ...string[]];
  secret: string;
  isIntact(): Promise<boolean>;
}

export interface Moment {
  afterMs: number;
  /** Or sooner, when a file is first touched. */
  atFirstWrite?: boolean;
}

export interface WrittenFile {
  /** Relative to the checkout. */
  path: string;
  text: string;
}

/** All that a probe can do. Whatever ends the application starts it again. */
export interface Subject {
  perform(action: Driven): Promise<Outcome>;
  /** Sends half of the body, and hangs up. False if the application died of it. */
  drop(call: HttpCall): Promise<boolean>;
  /** Kills the command, or the application that serves the request. Resolves to why it will not start again, or null. */
  killDuring(action: Driven, moment: Moment): Promise<string | null>;
  /** Asks the application to stop, and starts it again. Resolves to why it will not start, or null. */
  restart(): Promise<string | null>;
  /** Those in the checkout and the home folder. */
  filesWrittenBy(work: () => Promise<void>): Promise<WrittenFile[]>;
  withMarker(work: (marker: Marker) => Promise<void>): Promise<void>;
  /** Puts back the files that were there before the first probe, and starts the application afresh. */
  rewind(): Promise<void>;
  /** Lets work that goes on after a reply finish. */
  settle(): Promise<void>;
  /** Six lower-case letters that nothing stored holds yet. */
  newToken(): string;
}

export type Finding = Pick<Issue, "severity" | "confidence" | "message">;

/** Ends a probe that can neither pass nor fail. Its message is the reason. */
export class Untellable extends Error {
  constructor(
    reason: string,
    /** Earlier probes may be the cause, by using up a stock or an allowance. */
    readonly isWorthRetrying = false,
  ) {
    super(reason);
  }
}
