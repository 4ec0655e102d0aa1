import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { diagnoseTogetherAction } from "@/app/w/[slug]/diagnoses/actions";
import { AlignedStrips } from "@/components/co-failures/aligned-strips";
import { HeatMap } from "@/components/co-failures/heat-map/heat-map";
import { MEANINGS, Remedy } from "@/components/co-failures/remedy";
import { Signs } from "@/components/co-failures/signs";
import { DiagnoseTogether } from "@/components/diagnosis/diagnose-together";
import { ScopeBar } from "@/components/health/scope-bar";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Status } from "@/components/ui/status";
import { denial } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import { inCoFailureScope } from "@/lib/services/co-failures/find";
import { getCoFailureSummary } from "@/lib/services/co-failures/summary";
import { getCluster } from "@/lib/services/co-failures/view-cluster";
import { inScope } from "@/lib/services/results/scope";
import { consolidateAction } from "../../actions";

export const metadata: Metadata = { title: "Cluster" };

export default workspacePage<{ member: string }>(async ({ ctx, base, params, query: { filters } }) => {
  const cluster = await getCluster(ctx, params.member, filters);
  const scope = inCoFailureScope("", filters);
  const clusters = `${base}/co-failures/clusters`;
  const header = {
    parent: { label: "Co-failures", href: clusters + scope },
    actions: <ScopeBar choices={(await getCoFailureSummary(ctx, filters)).choices} />,
  };
  if (!cluster) {
    return (
      <Page {...header} title="Cluster">
        <EmptyState
          title="No cluster in this period"
          action={<ButtonLink href={clusters + scope}>See the clusters</ButtonLink>}
        >
          These tests do not keep failing together in the runs chosen. Try a longer period.
        </EmptyState>
      </Page>
    );
  }
  const { number, member, explanation, size, pairs, members, runs, heatMap } = cluster;
  const shown =
    members.length < size ? `${members.length} of its ${plural(size, "test")}` : `Its ${plural(size, "test")}`;
  const pairsLink = (
    <Link className="link" href={inCoFailureScope(`${base}/co-failures/pairs`, filters, { cluster: String(member) })}>
      {plural(pairs, "pair")}
    </Link>
  );
  return (
    <Page {...header} title={`Cluster ${number}`} badge={<Status of={explanation} />} lead={MEANINGS[explanation]}>
      <Section title="Signs">
        <Signs base={base} cluster={cluster} />
      </Section>
      <Remedy
        base={base}
        cluster={cluster}
        withoutOutages={inScope(clusters, filters)}
        diagnose={<DiagnoseTogether ctx={ctx} tests={members} action={diagnoseTogetherAction} />}
        consolidate={consolidateAction.bind(null, ctx.workspace.slug, scope)}
        denial={denial(ctx.grant, "draft")}
      />
      <Section title="Run by run" lead={`${shown}, in the latest runs in which any of them failed.`} action={pairsLink}>
        <AlignedStrips base={base} scope={scope} members={members} runs={runs} />
      </Section>
      {size > 2 && <HeatMap key={scope} view={heatMap} />}
    </Page>
  );
});
