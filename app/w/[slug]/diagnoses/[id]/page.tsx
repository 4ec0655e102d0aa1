import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Attempts } from "@/components/diagnosis/attempts";
import { DiagnosisCard } from "@/components/diagnosis/diagnosis-card";
import { resultTestPath, whereIs } from "@/components/health/test-name";
import { Page } from "@/components/ui/page";
import { shorten } from "@/lib/formats/text";
import { getAttemptCommand, getDiagnosis } from "@/lib/services/diagnosis/view";
import { diagnosisActions } from "../bound-actions";

export const metadata: Metadata = { title: "Diagnosis" };

export default workspacePage<{ id: string }>(async ({ ctx, slug, base, params, query: { filters } }) => {
  const { test, ...diagnosis } = await getDiagnosis(ctx, params.id);
  const opened = filters.attempt ? await getAttemptCommand(ctx, filters.attempt) : null;
  return (
    <Page
      isNarrow
      parent={{ label: shorten(test.title || "(no name)", 80), href: resultTestPath(base, test.id) }}
      title="Diagnosis"
      lead={whereIs(test)}
    >
      <DiagnosisCard isOnOwnPage ctx={ctx} base={base} diagnosis={diagnosis} actions={diagnosisActions(slug)} />
      <Attempts base={base} diagnosis={diagnosis} opened={opened} />
    </Page>
  );
});
