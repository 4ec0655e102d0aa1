import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { denial, type Grant } from "@/lib/engines/review/permissions";
import { plural } from "@/lib/formats/text";
import type { CodeScanStatus } from "@/lib/services/harness/scan/status";
import type { TableQuery } from "@/lib/services/table";
import type { Pulse } from "@/lib/services/workspaces/pulse";
import { ButtonLink } from "../../ui/button";
import { Callout } from "../../ui/callout";
import { Link } from "../../ui/link";
import { Tabs } from "../../ui/tabs";

type Count = "candidates" | "refused";

/** Without a choice, the plans' findings, unless only the code has any. */
export function showsCode(
  { hasSpecs, hasCode, counts, inCode }: Pulse,
  count: Count,
  { filters }: TableQuery,
): boolean {
  if (!hasSpecs || !hasCode) return hasCode;
  const isOnlyInCode = inCode[count] > 0 && inCode[count] === counts[count] && Object.keys(filters).length === 0;
  return filters.in === "code" || isOnlyInCode;
}

export function SourceTabs({
  base,
  pulse: { hasSpecs, hasCode, counts, inCode },
  count,
  isCode,
}: {
  base: string;
  pulse: Pulse;
  count: Count;
  isCode: boolean;
}): ReactNode {
  if (!hasSpecs || !hasCode) return null;
  const plans = `In test plans (${(counts[count] - inCode[count]).toLocaleString("en")})`;
  const code = `In test code (${inCode[count].toLocaleString("en")})`;
  const tabs = { [plans]: `${base}/${count}?in=plans`, [code]: `${base}/${count}?in=code` };
  return <Tabs label="Where they were found" tabs={tabs} current={isCode ? code : plans} />;
}

export function StartPlan({ base, grant, isPrimary }: { base: string; grant: Grant; isPrimary: boolean }): ReactNode {
  return denial(grant, "draft") ? null : (
    <ButtonLink variant={isPrimary ? "primary" : undefined} href={`${base}/proposals/new/harness`}>
      <Plus /> New harness plan
    </ButtonLink>
  );
}

/** What a reader of the findings must know before trusting that they are all. */
export function CodeScanNotices({ base, scan }: { base: string; scan: CodeScanStatus }): ReactNode {
  return (
    <>
      {scan.stopped.map(({ repository, error }) => (
        <Callout key={repository} tone={error ? "bad" : "warn"} title={`${repository} was not read to the end`}>
          {error ?? "The scan was cancelled."} Scan again from the sidebar to go on from there.
        </Callout>
      ))}
      {scan.unreadFiles > 0 && (
        <Callout tone="warn">
          <p>
            {plural(scan.unreadFiles, "test file")} could not be read, and {scan.unreadFiles === 1 ? "is" : "are"} left
            alone.{" "}
            <Link className="link" href={`${base}/problems/code`}>
              See the causes
            </Link>
            .
          </p>
        </Callout>
      )}
    </>
  );
}

export function Ranking({ base, scan }: { base: string; scan: CodeScanStatus }): ReactNode {
  if (scan.files === 0) return null;
  return (
    <p className="text-muted">
      From {plural(scan.tests, "test")} in {plural(scan.files, "file")}
      {scan.isUnfinished && " so far"}.{" "}
      {scan.hasResults ? (
        "Ranked by the CI time that each would save."
      ) : (
        <>
          No results give a time yet, so deletions come first.{" "}
          <Link className="link" href={`${base}/runs/add`}>
            Add results
          </Link>{" "}
          to rank them by CI time saved.
        </>
      )}
    </p>
  );
}
