import type { ReactNode } from "react";
import type { ScopeChoices } from "@/lib/services/results/scope-choices";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";

/** For a page whose scope has no runs. `path` is the page's own. */
export function NoResults({ base, path, choices }: { base: string; path: string; choices: ScopeChoices }): ReactNode {
  return choices.hasRuns ? (
    <EmptyState
      title="No runs on this branch in this period"
      action={<ButtonLink href={`${base}${path}?days=all&branch=*`}>Show all history</ButtonLink>}
    >
      There are runs on other branches, or from earlier.
    </EmptyState>
  ) : (
    <EmptyState
      title="No test results yet"
      action={
        <ButtonLink variant="primary" href={`${base}/runs/add`}>
          Add results
        </ButtonLink>
      }
    >
      Drop in a JUnit file, send results from CI, or import your history.
    </EmptyState>
  );
}
