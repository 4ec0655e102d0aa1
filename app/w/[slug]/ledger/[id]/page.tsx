import type { Metadata } from "next";
import type { ReactNode } from "react";
import { workspacePage } from "@/app/_server/pages";
import { resultTestPath } from "@/components/health/test-name";
import { adviceOn, KindBadge, placeOf, pullRequestOf } from "@/components/ledger/parts";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Facts, Section } from "@/components/ui/section";
import { Code } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { denial } from "@/lib/engines/review/permissions";
import { shortCommit } from "@/lib/formats/ids";
import { getLedgerEntry } from "@/lib/services/ledger/read";
import { restoreEntryAction } from "../actions";

export const metadata: Metadata = { title: "Ledger" };

export default workspacePage<{ id: string }>(async ({ ctx, slug, base, params }) => {
  const entry = await getLedgerEntry(ctx, params.id);
  const { evidence, commitUrl, endedAt } = entry;
  const numbered = (folder: string, number?: number): ReactNode =>
    number && (
      <Link className="link" href={`${base}/${folder}/${number}`}>
        #{number}
      </Link>
    );
  const commit = evidence.commit && <Code>{shortCommit(evidence.commit)}</Code>;
  const advice = adviceOn(entry);
  const actions = (
    <>
      {entry.test !== null && (
        <ButtonLink href={`${resultTestPath(base, entry.test)}?days=all`}>The test's page</ButtonLink>
      )}
      {entry.canBeRestored && (
        <ActionButton
          variant="primary"
          action={restoreEntryAction.bind(null, slug, entry.id)}
          blockedBy={denial(ctx.grant, "draft")}
        >
          Restore
        </ActionButton>
      )}
    </>
  );
  return (
    <Page
      isNarrow
      parent={{ label: "Ledger", href: `${base}/ledger` }}
      title={entry.title || "(no name)"}
      badge={<KindBadge entry={entry} />}
      lead={placeOf(entry)}
      actions={actions}
    >
      {endedAt && (
        <Callout
          title={
            <>
              This ended <Time of={endedAt} />
            </>
          }
        >
          <p>{entry.ending}</p>
        </Callout>
      )}
      <Facts
        of={{
          Why: entry.why,
          Who: entry.who ?? "Not known",
          When: <Time of={entry.at} />,
          "Pull request": pullRequestOf(entry),
          Proposal: numbered("proposals", evidence.proposal),
          Commit: commitUrl ? (
            <a className="link" href={commitUrl}>
              {commit}
            </a>
          ) : (
            commit
          ),
          Configuration: evidence.files && <Code>{evidence.files.join(", ")}</Code>,
          "Last run with it": numbered("runs", evidence.lastRun),
          "First run without": numbered("runs", evidence.firstRunWithout),
          Variant: entry.variant || null,
          Repository: entry.repository,
        }}
      />
      {advice && (
        <Section title="What can be done">
          <p className="text-muted">{advice}</p>
        </Section>
      )}
    </Page>
  );
});
