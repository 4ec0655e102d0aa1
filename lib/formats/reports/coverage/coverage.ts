import { pastLimit } from "../limits";
import type { CoverageReport } from "../report";
import { detached } from "../syntax/parser";

type Unit = "lines" | "branches";

const MOST_FILES = 200_000;
const MOST_SLOTS = 100_000_000;
/** In one byte for each line or branch. */
const [ABSENT, MISSED, COVERED] = [0, 1, 2];
const NOTHING = new Uint8Array();

/** Counts each line and branch once, though a report may list a file for each test or class. */
export class Coverage {
  private readonly totals = { lines: { covered: 0, total: 0 }, branches: { covered: 0, total: 0 } };
  private readonly files = new Map<string, Record<Unit, Uint8Array>>();
  private file: Record<Unit, Uint8Array> = { lines: NOTHING, branches: NOTHING };
  private branchesSeen = 0;
  private slots = 0;

  enter(path: string): void {
    this.file = this.files.get(path) ?? { lines: NOTHING, branches: NOTHING };
    this.branchesSeen = 0;
    if (this.files.set(detached(path), this.file).size > MOST_FILES) throw pastLimit(MOST_FILES, "source files");
  }

  line(number: number, isCovered: boolean): void {
    this.mark("lines", number, isCovered);
  }

  /** Each listing of a file has its branches in the same order. */
  nextBranch(isCovered: boolean): void {
    this.mark("branches", this.branchesSeen++, isCovered);
  }

  addTotals(unit: Unit, covered: number, total: number): void {
    this.totals[unit].total += Math.max(0, total);
    this.totals[unit].covered += Math.max(0, Math.min(covered, total));
  }

  report(format: string): CoverageReport {
    const { lines, branches } = this.totals;
    return { kind: "coverage", format, lines, branches: branches.total > 0 ? branches : null, notes: [] };
  }

  private mark(unit: Unit, at: number, isCovered: boolean): void {
    if (!Number.isInteger(at) || at < 0) return;
    if (at >= this.file[unit].length) this.grow(unit, Math.ceil(1.25 * at) + 64);
    const before = this.file[unit][at];
    if (before === ABSENT) this.totals[unit].total++;
    if (before === COVERED) return;
    if (isCovered) this.totals[unit].covered++;
    this.file[unit][at] = isCovered ? COVERED : MISSED;
  }

  private grow(unit: Unit, length: number): void {
    this.slots += length - this.file[unit].length;
    if (this.slots > MOST_SLOTS) throw pastLimit(MOST_SLOTS, "lines of source");
    const longer = new Uint8Array(length);
    longer.set(this.file[unit]);
    this.file[unit] = longer;
  }
}
