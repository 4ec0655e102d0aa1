import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { Page } from "@/components/ui/page";
import { NewVerification } from "@/components/verification/form/new-verification";
import { openingSubject, subjectOf } from "@/components/verification/form/subject";
import { denial } from "@/lib/engines/review/permissions";
import { listImportablePlans } from "@/lib/services/verification/import-plan";
import { listVerificationChoices } from "@/lib/services/verification/suggest";
import { viewVerification } from "@/lib/services/verification/view";
import { importPastedPlanAction, importPlanAction, startVerificationAction, suggestRequestAction } from "../actions";

export const metadata: Metadata = { title: "New verification" };

export default workspacePage(async ({ ctx, slug, base, query: { filters } }) => {
  const [first = notFound(), ...others] = await listVerificationChoices(ctx);
  const earlier = filters.from ? await viewVerification(ctx, filters.from) : null;
  return (
    <Page
      parent={{ label: "Verifications", href: `${base}/verifications` }}
      title="New verification"
      lead="Winnow starts the change, follows your scenarios, and then tries to break it."
    >
      <NewVerification
        key={JSON.stringify(filters)}
        choices={[first, ...others]}
        initial={earlier ? subjectOf(earlier) : openingSubject([first, ...others], filters)}
        request={earlier?.request ?? null}
        plans={{
          features: await listImportablePlans(ctx),
          readFeature: importPlanAction.bind(null, slug),
          readPasted: importPastedPlanAction.bind(null, slug),
        }}
        denial={denial(ctx.grant, "draft")}
        suggest={suggestRequestAction.bind(null, slug)}
        start={startVerificationAction.bind(null, slug)}
      />
    </Page>
  );
});
