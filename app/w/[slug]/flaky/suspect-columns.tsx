import type { WorkspacePage } from "@/app/_server/pages";
import { resultTestPath, TestName } from "@/components/health/test-name";
import { TermsButton } from "@/components/quarantine/terms-button";
import type { Column } from "@/components/table/table";
import { Link } from "@/components/ui/link";
import { Status } from "@/components/ui/status";
import { denial } from "@/lib/engines/review/permissions";
import type { SuspectRow } from "@/lib/services/quarantine/suspects";
import { inScope } from "@/lib/services/results/scope";
import { quarantineActions } from "./bound-actions";

export const testColumn = ({ base, query }: WorkspacePage<object>): Column<SuspectRow> => ({
  header: "Test",
  isSortable: true,
  isWide: true,
  cell: (test) => <TestName base={base} test={test} query={inScope("", query.filters)} />,
});

/** A count of a test's runs, which leads to them. */
export const countColumn = (
  { base, query }: WorkspacePage<object>,
  header: string,
  count: "flakes" | "failures",
): Column<SuspectRow> => ({
  header,
  isSortable: true,
  isNumeric: true,
  cell: (test) => (
    <Link className="link" href={resultTestPath(base, test.id) + inScope("", query.filters)}>
      {test[count]} of {test.runs}
    </Link>
  ),
});

export const handlingColumn = ({ ctx, slug }: WorkspacePage<object>): Column<SuspectRow> => ({
  header: "State",
  cell: ({ id, state }) => (
    <div className="flex items-baseline justify-between gap-3">
      <Status of={state} />
      {(state === "new" || state === "diagnosed") && !denial(ctx.grant, "review") && (
        <TermsButton actions={quarantineActions(slug)} test={id}>
          Quarantine…
        </TermsButton>
      )}
    </div>
  ),
});
