import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Data } from "@/components/ui/data";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Facts, Section } from "@/components/ui/section";
import { Code } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { getActivityEntry } from "@/lib/services/activity/read";

export const metadata: Metadata = { title: "Activity" };

export default workspacePage<{ id: string }>(async ({ ctx, base, params }) => {
  const { id, summary, action, actorName, at, proposalNumber, detail } = await getActivityEntry(ctx, params.id);
  return (
    <Page isNarrow parent={{ label: "Activity", href: `${base}/activity` }} title={`Entry ${id}`} lead={summary}>
      <Facts
        of={{
          Who: actorName,
          When: <Time of={at} />,
          Action: <Code>{action}</Code>,
          Proposal: proposalNumber && (
            <Link className="link" href={`${base}/proposals/${proposalNumber}`}>
              #{proposalNumber}
            </Link>
          ),
        }}
      />
      {detail !== null && (
        <Section title="Detail">
          <Data value={detail} />
        </Section>
      )}
    </Page>
  );
});
