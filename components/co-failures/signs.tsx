import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { ClusterRow } from "@/lib/services/co-failures/list-clusters";
import { RunLinks } from "../health/run-parts";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";

/** What led to a cluster's explanation. */
export function Signs({ base, cluster }: { base: string; cluster: ClusterRow }): ReactNode {
  const { explanation, size, together, outages, apart, suspects, signature, isOneStretch } = cluster;
  const inRuns = (words: string, runs: number[]): ReactNode => (
    <>
      {words}: <RunLinks base={base} runs={runs} />
    </>
  );
  return (
    <Facts
      of={{
        Together: inRuns(`${size > 2 ? "Two or more" : "Both"} failed in ${plural(together.length, "run")}`, together),
        Outages: outages.length > 0 ? inRuns(`Most of the run failed in ${outages.length} of those`, outages) : null,
        Apart:
          apart.length > 0
            ? inRuns(`One failed while another passed in ${plural(apart.length, "run")}`, apart)
            : "Never, when both ran",
        "Flaky suspects": suspects > 0 ? `${suspects.toLocaleString("en")} of ${plural(size, "test")}` : "None",
        "Shared error": signature ? <Code>{signature}</Code> : "None that names a cause",
        Caution:
          isOneStretch && explanation === "redundant"
            ? "None passed between these failures, so they may all be one bug"
            : null,
      }}
    />
  );
}
