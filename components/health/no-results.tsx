import type { ReactNode } from "react";
import type { ScopeChoices } from "@/lib/services/results/scope-choices";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";

interface NoResultsProps {
  base: string;
  /** The page's own. */
  path: string;
  choices: ScopeChoices;
  /** Why this page needs results. */
  children?: ReactNode;
}

/** For a page whose scope has no runs. */
export function NoResults({ base, path, choices, children }: NoResultsProps): ReactNode {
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
      {children} Drop in a JUnit file, send results from CI, or import your history.
    </EmptyState>
  );
}
