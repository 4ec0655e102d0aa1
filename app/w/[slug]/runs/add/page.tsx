import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { AddResults } from "@/components/intake/add-results";
import { Page } from "@/components/ui/page";

export const metadata: Metadata = { title: "Add results" };

export default workspacePage(async ({ ctx, base }) => (
  <Page
    isNarrow
    title="Add results"
    parent={{ label: "Runs", href: `${base}/runs` }}
    lead="Drop in a run's reports, or send them from CI. Its shards become one run, and a file that is sent twice counts once."
  >
    <AddResults ctx={ctx} base={base} />
  </Page>
));
