import { cutShort, UnreadableReport } from "../limits";
import type { CoverageReport } from "../report";
import type { LineReader } from "../syntax/lines";
import { Coverage } from "./coverage";

const NO_SUMMARY = { LF: 0, LH: 0, BRF: 0, BRH: 0 };

export class LcovReader implements LineReader<CoverageReport> {
  private readonly coverage = new Coverage();
  private file: string | null = null;
  /** The record's own totals, which count only if it lists no lines, or no branches. */
  private summary = { ...NO_SUMMARY };
  private listed = { lines: false, branches: false };
  private lineNumber = 0;

  line(text: string): void {
    this.lineNumber++;
    const [, written = "", value = ""] = /^\s*(\w+):?(.*)/.exec(text) ?? [];
    const [key, fields] = [written.toUpperCase(), value.trim().split(",")];
    if (key === "SF") this.openRecord(value.trim());
    else if (this.file === null) return;
    else if (key === "END_OF_RECORD") this.closeRecord();
    else if (key === "DA") {
      this.coverage.line(this.figure(fields[0]), this.figure(fields[1]) > 0);
      this.listed.lines = true;
    } else if (key === "BRDA") {
      this.coverage.nextBranch(Number(fields.at(-1)) > 0);
      this.listed.branches = true;
    } else if (key in NO_SUMMARY) this.summary[key as keyof typeof NO_SUMMARY] = this.figure(fields[0]);
  }

  end(rest: string): CoverageReport {
    if (/^\s*end_of_record/i.test(rest)) this.line(rest);
    if (this.file !== null || /^\s*SF/i.test(rest)) throw cutShort("before end_of_record");
    return this.coverage.report("lcov");
  }

  private figure(field: string | undefined): number {
    const figure = field ? Number(field) : Number.NaN;
    if (Number.isNaN(figure))
      throw new UnreadableReport(`It is not valid LCOV: line ${this.lineNumber} lacks a number.`);
    return figure;
  }

  private openRecord(file: string): void {
    this.closeRecord();
    this.file = file;
    this.coverage.enter(file);
  }

  private closeRecord(): void {
    const { LF, LH, BRF, BRH } = this.summary;
    if (!this.listed.lines) this.coverage.addTotals("lines", LH, LF);
    if (!this.listed.branches) this.coverage.addTotals("branches", BRH, BRF);
    this.file = null;
    this.summary = { ...NO_SUMMARY };
    this.listed = { lines: false, branches: false };
  }
}
