import { type ReactNode, useState } from "react";
import type { Action, FileClass } from "@/lib/engines/harness/plan";
import { nameOfPlace, type TestPlace } from "@/lib/formats/test-code/place";
import type { HarnessAmendment } from "@/lib/services/harness/basis";
import type { HarnessDetail, HarnessEvidence, HarnessOverview } from "@/lib/services/harness/evidence";
import type { ReviewItem, ReviewView } from "@/lib/services/proposals/view";
import { Badge } from "../../ui/badge";
import { Rows } from "../../ui/section";

export const evidenceOf = (item: ReviewItem): HarnessEvidence => item.evidence as HarnessEvidence;
export const detailOf = (item: ReviewItem): HarnessDetail => item.detail as HarnessDetail;
export const amendmentOf = (item: ReviewItem): HarnessAmendment => (item.amendment ?? {}) as HarnessAmendment;
export const overviewOf = (view: ReviewView): HarnessOverview | null => view.overview as HarnessOverview | null;

/** What the item asks for, which a refusal may yet turn into a `keep`. */
export const actionOf = (item: ReviewItem): Action => amendmentOf(item).action ?? evidenceOf(item).finding.action;
export const isWritten = (action: Action): boolean => action === "rewrite" || action === "add";

export const ACTION_WORDS: Record<Action, string> = {
  delete: "Delete",
  consolidate: "Consolidate",
  rewrite: "Rewrite",
  add: "Add",
  keep: "Keep",
};

const FILE_CLASSES: Record<FileClass, string> = {
  target: "Target",
  "related-helper": "Related helper",
  "shared-helper": "Shared helper",
  production: "Production code",
};

export const needsApproval = (file: { class: FileClass }): boolean =>
  file.class === "production" || file.class === "shared-helper";

export function FileClassBadge({ file }: { file: { class: FileClass } }): ReactNode {
  return <Badge tone={needsApproval(file) ? "warn" : "neutral"}>{FILE_CLASSES[file.class]}</Badge>;
}

const MOST_NAMED = 3;

export function TestNames({ tests }: { tests: TestPlace[] }): ReactNode {
  if (tests.length === 0) return null;
  const named = tests.slice(0, MOST_NAMED).map(({ title }) => `“${title}”`);
  return (
    <span className="block text-muted text-xs" title={tests.map(nameOfPlace).join("\n")}>
      {named.join(", ")}
      {tests.length > MOST_NAMED && ` and ${tests.length - MOST_NAMED} more`}
    </span>
  );
}

const TOP = 5;

/** The first five rows, with the rest a click away. */
export function TopRows({ children }: { children: ReactNode[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (children.length <= TOP + 1) return <Rows>{children}</Rows>;
  return (
    <Rows>
      {showsAll ? children : children.slice(0, TOP)}

      <li>
        <button
          type="button"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
          className="w-full rounded-b-lg px-3 py-1.5 text-left text-muted text-xs hover:bg-hover hover:text-ink"
        >
          {showsAll ? "Show only the first five" : `Show ${(children.length - TOP).toLocaleString("en")} more`}
        </button>
      </li>
    </Rows>
  );
}
