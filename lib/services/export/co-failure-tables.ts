import { fullName } from "@/lib/formats/reports/report";
import { listClusters } from "../co-failures/list-clusters";
import { listResultPairs } from "../co-failures/list-pairs";
import { table } from "./table";

const rounded = (share: number): number => Number(share.toFixed(4));

export const CO_FAILURE_TABLES = {
  "co-failure-pairs": table(listResultPairs, {
    id_a: (row) => row.a,
    file_a: (row) => row.testA.place?.file ?? row.testA.file,
    test_a: (row) => fullName(row.testA),
    id_b: (row) => row.b,
    file_b: (row) => row.testB.place?.file ?? row.testB.file,
    test_b: (row) => fullName(row.testB),
    both_failed: (row) => row.both,
    only_a: (row) => row.onlyA,
    only_b: (row) => row.onlyB,
    failures_a: (row) => row.ownA,
    failures_b: (row) => row.ownB,
    together: (row) => rounded(row.share),
    together_low: (row) => rounded(row.low),
    together_high: (row) => rounded(row.high),
    cluster: (row) => row.cluster.number,
  }),
  "co-failure-clusters": table(listClusters, {
    cluster: (row) => row.number,
    explanation: (row) => row.explanation,
    tests: (row) => row.size,
    pairs: (row) => row.pairs,
    runs_together: (row) => row.together.length,
    runs_apart: (row) => row.apart.length,
    outages: (row) => row.outages.length,
    flaky_suspects: (row) => row.suspects,
    signature: (row) => row.signature,
    first_tests: (row) => row.firstTests.map(fullName).join("\n"),
  }),
};
