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
    lead="Shards of one run join, and the same file counts once."
  >
    <AddResults ctx={ctx} base={base} />
  </Page>
));
