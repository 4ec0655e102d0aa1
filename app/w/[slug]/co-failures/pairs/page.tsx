import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { CoFailureFrame } from "@/components/co-failures/frame";
import { PairTable } from "@/components/co-failures/pair-table";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { MOST_PAIRS_LISTED } from "@/lib/engines/health/cofailure/pairs";
import { inCoFailureScope } from "@/lib/services/co-failures/find";
import { listResultPairs } from "@/lib/services/co-failures/list-pairs";
import { getCoFailureSummary } from "@/lib/services/co-failures/summary";

export const metadata: Metadata = { title: "Co-failures" };

export default workspacePage(async ({ ctx, base, query }) => {
  const { filters } = query;
  const summary = await getCoFailureSummary(ctx, filters);
  return (
    <CoFailureFrame base={base} filters={filters} current="Pairs" summary={summary}>
      {(filters.test || filters.cluster) && (
        <Callout>
          <p>
            These are the pairs of one {filters.test ? "test" : "cluster"}.{" "}
            <Link className="link" href={inCoFailureScope(`${base}/co-failures/pairs`, filters)}>
              Show all pairs
            </Link>
          </p>
        </Callout>
      )}
      {summary.pairs > MOST_PAIRS_LISTED && (
        <Callout>
          The table and its export hold at most {MOST_PAIRS_LISTED.toLocaleString("en")} pairs, those of the smallest
          clusters first. The page of each cluster and each test leads to its own.
        </Callout>
      )}
      <PairTable base={base} page={await listResultPairs(ctx, query)} scope={inCoFailureScope("", filters)} />
    </CoFailureFrame>
  );
});
