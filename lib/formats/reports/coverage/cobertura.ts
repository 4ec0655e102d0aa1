import { UnreadableReport } from "../limits";
import type { CoverageReport } from "../report";
import type { Attributes, XmlHandler } from "../syntax/xml";
import { Coverage } from "./coverage";

function declared(root: Attributes, unit: string): CoverageReport["branches"] {
  const [covered, total] = [Number(root.get(`${unit}-covered`)), Number(root.get(`${unit}-valid`))];
  return total > 0 && covered >= 0 && covered <= total ? { covered, total } : null;
}

/** Gives the totals that the tool itself shows its users, and counts the lines where the root has none. */
export class CoberturaReader implements XmlHandler {
  private readonly coverage = new Coverage();
  private root: Attributes | undefined;
  private isInMethod = false;

  open(name: string, attributes: Attributes): boolean {
    if (this.root && (name === "project" || name === "file")) {
      throw new UnreadableReport("It is Clover or SonarQube coverage. Write LCOV or Cobertura instead.");
    }
    this.root ??= attributes;
    if (name === "class") this.coverage.enter(attributes.get("filename") ?? attributes.get("name") ?? "");
    else if (name === "method") this.isInMethod = true;
    // A class lists the lines of its methods again.
    else if (name === "line" && !this.isInMethod) this.addLine(attributes);
    return false;
  }

  close(name: string): void {
    if (name === "method") this.isInMethod = false;
  }

  report(): CoverageReport {
    const counted = this.coverage.report("cobertura");
    const root = this.root as Attributes;
    return {
      ...counted,
      lines: declared(root, "lines") ?? counted.lines,
      branches: declared(root, "branches") ?? counted.branches,
    };
  }

  private addLine(attributes: Attributes): void {
    this.coverage.line(Number(attributes.get("number")), Number(attributes.get("hits")) > 0);
    const [, covered, total] = /\((\d+)\/(\d+)\)/.exec(attributes.get("condition-coverage") ?? "") ?? [];
    if (total) this.coverage.addTotals("branches", Number(covered), Number(total));
  }
}
