import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { HistoryImport } from "@/lib/services/intake/import-history";
import { ButtonLink } from "../ui/button";
import { Callout } from "../ui/callout";

export function ImportReceipt({ base, of }: { base: string; of: HistoryImport }): ReactNode {
  const { runs, tests, counts, knownRuns, ignoredRows, from, to, filters } = of;
  const query = new URLSearchParams(filters).toString();
  return (
    <div className="space-y-3">
      <Callout
        role="status"
        tone={runs > 0 ? "good" : "neutral"}
        title={runs > 0 ? `Imported ${plural(runs, "run")}` : "Nothing new to import"}
      >
        {runs > 0 && (
          <p>
            {plural(counts.total, "result")} of {plural(tests, "test")}, with {plural(counts.failed, "failure")}, from{" "}
            {from.slice(0, 10)} to {to.slice(0, 10)}.{ignoredRows > 0 && ` Left out ${plural(ignoredRows, "row")}.`}
          </p>
        )}
        {knownRuns > 0 && (
          <p>
            An earlier import already has {plural(knownRuns, "run")} of this file. If only their names are the same,
            import it again with a job name.
          </p>
        )}
      </Callout>
      <ButtonLink variant="primary" href={`${base}/runs${query && `?${query}`}`}>
        Show the runs
      </ButtonLink>
    </div>
  );
}
