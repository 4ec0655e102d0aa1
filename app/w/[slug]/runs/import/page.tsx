import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { ImportForm } from "@/components/intake/import-form";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { denial } from "@/lib/engines/review/permissions";
import { repositoryChoices } from "@/lib/services/intake/details";

export const metadata: Metadata = { title: "Import history" };

export default workspacePage(async ({ ctx, base }) => {
  const denied = denial(ctx.grant, "upload");
  return (
    <Page
      isNarrow
      title="Import history"
      parent={{ label: "Runs", href: `${base}/runs` }}
      lead="Earlier runs, from a CSV file. It is imported whole or not at all."
    >
      {denied ? <Callout>{denied}</Callout> : <ImportForm base={base} repositories={await repositoryChoices(ctx)} />}
    </Page>
  );
});
