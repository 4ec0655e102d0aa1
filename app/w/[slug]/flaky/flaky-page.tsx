import type { ReactNode } from "react";
import type { WorkspacePage } from "@/app/_server/pages";
import { ScopeBar } from "@/components/health/scope-bar";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import { formatShare } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { getFlakySummary } from "@/lib/services/quarantine/suspects";
import { ANY_BRANCH, inScope } from "@/lib/services/results/scope";
import type { ScopeChoices } from "@/lib/services/results/scope-choices";

interface FlakyPageProps {
  page: WorkspacePage<object>;
  /** Under /flaky. */
  tab: "" | "/broken" | "/quarantine";
  choices: ScopeChoices;
  children: ReactNode;
}

/** The frame that the suspects, the broken tests and the quarantine share. */
export async function FlakyPage({
  page: { ctx, base, query },
  tab,
  choices,
  children,
}: FlakyPageProps): Promise<ReactNode> {
  const { flakeRate, tests, suspects, broken, quarantined, onOtherBranches } = await getFlakySummary(
    ctx,
    query.filters,
  );
  const names = {
    "": `Suspects (${suspects.toLocaleString("en")})`,
    "/broken": `Broken (${broken.toLocaleString("en")})`,
    "/quarantine": `Quarantine (${quarantined.toLocaleString("en")})`,
  };
  const tabs = Object.entries(names).map(([path, name]) => [name, inScope(`${base}/flaky${path}`, query.filters)]);
  return (
    <Page
      title="Flaky"
      lead="A test that both failed and passed on one commit is a suspect."
      actions={
        <>
          <ScopeBar choices={choices} />
          {choices.hasRuns && <ButtonLink href={`${base}/diagnoses`}>Diagnoses</ButtonLink>}
        </>
      }
    >
      {tests > 0 && (
        <p className="text-muted">
          <span className="mr-1 font-semibold text-2xl text-ink tabular-nums tracking-tight">
            {formatShare(flakeRate)}
          </span>{" "}
          flake rate: {plural(suspects, "suspect")} among{" "}
          <Link className="link" href={inScope(`${base}/tests/results`, query.filters)}>
            {plural(tests, "test")} that ran
          </Link>
        </p>
      )}
      <Tabs label="Flaky" tabs={Object.fromEntries(tabs)} current={names[tab]} />
      {tab === "" && onOtherBranches > 0 && (
        <Callout tone="accent">
          <p>
            Other branches hold {plural(onOtherBranches, suspects > 0 ? "more suspect" : "suspect")}.{" "}
            <Link className="link" href={inScope(`${base}/flaky`, query.filters, { branch: ANY_BRANCH })}>
              Show every branch
            </Link>
          </p>
        </Callout>
      )}
      {children}
    </Page>
  );
}
