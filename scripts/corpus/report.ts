import { messageOf } from "@/lib/formats/problem";

/** Prints each check as it ends, and counts them. A check passes unless it throws. */
export class Report {
  passed = 0;
  failed = 0;

  async check(name: string, run: () => void | Promise<void>): Promise<void> {
    try {
      await run();
      this.passed++;
      console.log(`ok    ${name}`);
    } catch (error) {
      this.fail(name, messageOf(error));
    }
  }

  fail(name: string, cause: string): void {
    this.failed++;
    console.log(`FAIL  ${name}\n${cause.replace(/^/gm, "      ")}`);
  }

  note(text: string): void {
    console.log(`note  ${text}`);
  }
}
