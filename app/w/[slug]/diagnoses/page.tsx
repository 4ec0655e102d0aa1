import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { DiagnosisCard } from "@/components/diagnosis/diagnosis-card";
import { TestName } from "@/components/health/test-name";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { causeLabel } from "@/lib/engines/diagnosis/causes";
import { listTestDiagnoses } from "@/lib/services/diagnosis/view";
import { diagnosisActions } from "./bound-actions";

export const metadata: Metadata = { title: "Diagnoses" };

export default workspacePage(async ({ ctx, slug, base, query: { filters } }) => {
  const all = await listTestDiagnoses(ctx, filters.tests?.split(","));
  const [cause, ...otherCauses] = new Set(all.map(({ suggestion }) => suggestion?.cause));
  const isShared = filters.tests && all.length > 1 && otherCauses.length === 0;
  return (
    <Page
      isNarrow
      parent={{ label: "Flaky", href: `${base}/flaky` }}
      title="Diagnoses"
      lead={
        filters.tests ? "Each test gets its own diagnosis. Open one to pick its cause." : "The latest, for each test."
      }
    >
      {all.length === 0 && (
        <EmptyState
          title="No test has been diagnosed"
          action={<ButtonLink href={`${base}/flaky`}>See the suspects</ButtonLink>}
        >
          Open a flaky test's page, and press Diagnose.
        </EmptyState>
      )}
      {isShared && cause && (
        <Callout tone="accent" title={`The same cause is suggested for all: ${causeLabel(cause).toLowerCase()}`} />
      )}
      {all.map(({ test, latest, suggestion, picked }) => (
        <div key={test.id} className="space-y-2">
          <TestName base={base} test={test} />
          {latest ? (
            <DiagnosisCard ctx={ctx} base={base} diagnosis={latest} actions={diagnosisActions(slug)} />
          ) : (
            <p className="text-muted">It has not been diagnosed.</p>
          )}
          {picked && <p>Cause: {causeLabel(picked.cause)}</p>}
          {!picked && suggestion && <p className="text-muted">Suggested cause: {causeLabel(suggestion.cause)}</p>}
        </div>
      ))}
    </Page>
  );
});
