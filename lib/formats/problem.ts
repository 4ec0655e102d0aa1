/** Something in a user's file that could not be read. The scan reports it and goes on. */
export interface Problem {
  file: string;
  line: number;
  message: string;
}

/** A problem whose file is known only to the caller, so that parsed content can be cached by blob id. */
export type LineProblem = Omit<Problem, "file">;

export type Parsed<T> = { ok: true; value: T } | { ok: false; problems: LineProblem[] };

export function unreadable(line: number, message: string): Parsed<never> {
  return { ok: false, problems: [{ line, message }] };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export type Checked<T> = { ok: true; value: T } | { ok: false; message: string };
