import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { ClusterTable } from "@/components/co-failures/cluster-table";
import { CoFailureFrame } from "@/components/co-failures/frame";
import { HeatMap } from "@/components/co-failures/heat-map/heat-map";
import { Section } from "@/components/ui/section";
import { inCoFailureScope } from "@/lib/services/co-failures/find";
import { getHeatMap } from "@/lib/services/co-failures/heat-map";
import { listClusters } from "@/lib/services/co-failures/list-clusters";
import { getCoFailureSummary } from "@/lib/services/co-failures/summary";

export const metadata: Metadata = { title: "Co-failures" };

export default workspacePage(async ({ ctx, base, query }) => {
  const { filters } = query;
  const scope = inCoFailureScope("", filters);
  return (
    <CoFailureFrame base={base} filters={filters} current="Clusters" summary={await getCoFailureSummary(ctx, filters)}>
      <HeatMap key={scope} view={await getHeatMap(ctx, filters)} links={{ base, scope }} />
      <Section title="Why they fail together">
        <ClusterTable base={base} page={await listClusters(ctx, query)} scope={scope} />
      </Section>
    </CoFailureFrame>
  );
});
