import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { DiagnosisCard } from "@/components/diagnosis/diagnosis-card";
import { DiagnosisTable } from "@/components/diagnosis/diagnosis-table";
import { TestName } from "@/components/health/test-name";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { causeLabel } from "@/lib/engines/diagnosis/causes";
import { listDiagnoses } from "@/lib/services/diagnosis/list";
import { listTestDiagnoses } from "@/lib/services/diagnosis/view";
import { diagnosisActions } from "./bound-actions";

export const metadata: Metadata = { title: "Diagnoses" };

export default workspacePage(async ({ ctx, slug, base, query }) => {
  const ids = query.filters.tests?.split(",");
  if (!ids) {
    return (
      <Page
        parent={{ label: "Flaky", href: `${base}/flaky` }}
        title="Diagnoses"
        lead="Each one reruns a test in several ways, to see what makes it fail."
      >
        <DiagnosisTable base={base} page={await listDiagnoses(ctx, query)} />
      </Page>
    );
  }
  const all = await listTestDiagnoses(ctx, ids);
  const [cause, ...otherCauses] = new Set(all.map(({ suggestion }) => suggestion?.cause));
  const isShared = all.length > 1 && otherCauses.length === 0;
  return (
    <Page
      isNarrow
      parent={{ label: "All diagnoses", href: `${base}/diagnoses` }}
      title="Diagnoses"
      lead="Each test gets its own diagnosis. Open one to pick its cause."
    >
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
