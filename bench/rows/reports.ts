import { type Benchmark, median } from "../benchmark";
import { freshProcess } from "../fresh-process";
import { LARGE_REPORTS, type LargeReport } from "../workloads/large-reports";

const ALLOWED_MB = 300;

export const reportsBenchmark: Benchmark = {
  name: "reports",
  method: [
    "Measured: the resident memory that readReport adds to a new process, sampled after each chunk of a 500 MB report.",
    `Left out: receiving the report and storing its results. Baseline: the ${ALLOWED_MB} MB that it may take.`,
  ].join("\n"),

  async *run({ runs }) {
    const addedMb = await freshProcess<LargeReport, number>("read-report.ts");
    for (const kind of Object.keys(LARGE_REPORTS) as LargeReport[]) {
      const amounts: number[] = [];
      for (let run = 0; run < runs; run++) amounts.push(await addedMb(kind));
      yield { label: `500 MB as ${kind}`, unit: "MB", measured: median(amounts), baseline: ALLOWED_MB, target: 1 };
    }
  },
};
