import type { Driven } from "../model";

/** One value that a request or a command carries. */
export interface Input {
  place: "json" | "form" | "query" | "path" | "argument";
  /** The field's or option's own name. */
  name: string;
  /** Unique within the action, and fit for a message. */
  label: string;
  value: unknown;
  /** Gives a copy with this value in the input's place. `undefined` leaves the input out. */
  put(action: Driven, value: unknown): Driven;
}

export const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
