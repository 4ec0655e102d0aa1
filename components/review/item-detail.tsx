import type { ReactNode } from "react";
import { CLAIM_REFUSAL_LABELS } from "@/lib/engines/review/claims";
import { sentence } from "@/lib/formats/sentence";
import type { ReviewItem, ReviewView } from "@/lib/services/proposals/view";
import { DiffView } from "../diff/diff-view";
import { Badge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/section";
import { Status } from "../ui/status";
import { Time } from "../ui/time";
import type { KindPanel, PanelProps } from "./kind-panel";
import { RefusalNote } from "./refusal-note";
import { type Cursor, OVERVIEW } from "./use-cursor";

function ItemDetail({ item, panel, ...props }: PanelProps & { item: ReviewItem; panel: KindPanel }): ReactNode {
  const { title = item.label, machineName, reason } = panel.summarize(item);
  const isAmended = Object.keys(item.amendment ?? {}).length > 0;
  return (
    <>
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
          {machineName && <span className="font-mono text-muted text-xs">{machineName}</span>}
          <Status of={item.state} />
          {isAmended && <Badge>Amended</Badge>}
          {item.changedBy && item.decision !== "undecided" && (
            <span className="text-muted text-xs">by {item.changedBy}</span>
          )}
        </div>
        <p className="wrap-anywhere text-muted">{sentence(reason)}</p>
      </div>
      {item.needsNewLook && (
        <Callout tone="warn">
          The evidence changed after this proposal was drafted, so any earlier decision no longer counts.
        </Callout>
      )}
      {panel.refusalLabels &&
        item.refusals.map((refusal) => (
          <RefusalNote
            key={refusal.subject + refusal.reason}
            {...refusal}
            title={panel.refusalLabels?.[refusal.code] ?? CLAIM_REFUSAL_LABELS[refusal.code] ?? refusal.code}
          />
        ))}
      {item.snoozedUntil && (
        <Callout>
          <p>
            Snoozed. It comes back <Time of={item.snoozedUntil} />.
          </p>
        </Callout>
      )}
      {item.note && (
        <Callout title="Note">
          <p className="whitespace-pre-wrap">{item.note}</p>
        </Callout>
      )}
      <panel.Evidence {...props} view={props.review.view} item={item} />
      {item.diffs.length > 0 && (
        <Section title="The exact edit">
          <DiffView diffs={item.diffs} />
        </Section>
      )}
    </>
  );
}

function WholeChange({ view }: { view: ReviewView }): ReactNode {
  if (view.diffs.length > 0)
    return (
      <Section title="The whole change" lead="Exactly what the accepted items do. No other byte changes.">
        <DiffView diffs={view.diffs} />
      </Section>
    );
  return view.items.length === 0 ? (
    <EmptyState title="Nothing to propose">
      The scan found no candidate for this pass. Approving records that, and changes no file.
    </EmptyState>
  ) : (
    <EmptyState title="No file changes">No item is accepted.</EmptyState>
  );
}

/** Whichever entry of the list the cursor is at. */
export function EntryDetail({
  cursor,
  panel,
  ...props
}: PanelProps & { cursor: Cursor; panel?: KindPanel }): ReactNode {
  const { view } = props.review;
  if (panel?.question?.isOpen(view)) return <panel.question.Form {...props} />;
  if (view.effect.length === 0)
    return <EmptyState title={view.state === "draft" ? "Gathering the evidence…" : "This proposal was not drafted"} />;
  if (cursor.current && panel) return <ItemDetail {...props} item={cursor.current} panel={panel} />;
  return cursor.key === OVERVIEW && panel?.overview ? <panel.overview.Page {...props} /> : <WholeChange view={view} />;
}
