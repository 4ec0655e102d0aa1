import { LONGEST_MESSAGE } from "../limits";

const FRAMING = /^\s*(?:=== [A-Z]+ |--- [A-Z]+: |(?:PASS|FAIL)(?:\t|\s*$)|# |coverage: )/;
const CRASH = /^(?:panic: |fatal error: |WARNING: DATA RACE)/;
/** Of all the tests and packages that are running at once. */
const MOST_CHARACTERS = 16_000_000;

/** The start of what each running test or package has printed, with a crash put first. */
export class Outputs {
  private readonly texts = new Map<string, string>();
  private characters = 0;

  add(key: string, output: string): void {
    if (FRAMING.test(output) || this.characters > MOST_CHARACTERS) return;
    const earlier = this.texts.get(key) ?? "";
    const kept = CRASH.test(output) && !CRASH.test(earlier) ? "" : earlier;
    if (kept.length >= LONGEST_MESSAGE) return;
    this.texts.set(key, kept + output);
    this.characters += kept.length + output.length - earlier.length;
  }

  take(key: string): string {
    const text = this.texts.get(key) ?? "";
    this.texts.delete(key);
    this.characters -= text.length;
    return text;
  }
}

export const isCrash = (output: string): boolean => CRASH.test(output);
