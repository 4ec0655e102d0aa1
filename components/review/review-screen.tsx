"use client";

import { clsx } from "clsx";
import { Keyboard } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { type Decision, REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { curationPanel } from "../curation/review-panel";
import { harnessPanel } from "../harness/review/panel";
import { removalPanel } from "../removal/review-panel";
import { reopeningPanel } from "../reopening/review-panel";
import { restorePanel } from "../restore/review-panel";
import { taskPlanPanel } from "../task-plans/panel";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { PageHeader } from "../ui/page";
import { Status } from "../ui/status";
import { useKeys } from "../ui/use-keys";
import { DecisionBar, type DecisionCommands } from "./decision-bar";
import { AmendDialog, DeclineDialog, KeysDialog } from "./dialogs";
import { EntryDetail } from "./item-detail";
import { ItemList } from "./item-list";
import type { KindPanel } from "./kind-panel";
import { SidePanel, type SidePanelProps } from "./side-panel";
import { OVERVIEW, useCursor } from "./use-cursor";
import { type Reply, type ReviewSnapshot, type SendCommand, useReview } from "./use-review";

const PANELS: Record<string, KindPanel> = {
  curation: curationPanel,
  removal: removalPanel,
  reopening: reopeningPanel,
  restore: restorePanel,
  harness: harnessPanel,
  task_plan: taskPlanPanel,
};

interface ReviewScreenProps extends Pick<SidePanelProps, "base" | "issue" | "retry"> {
  snapshot: ReviewSnapshot;
  initialItem?: string;
  send: SendCommand;
}

export function ReviewScreen({ base, snapshot, initialItem, send, issue, retry }: ReviewScreenProps): ReactNode {
  const review = useReview(snapshot, send);
  const { view } = review;
  const isOpen = REVIEWABLE_STATES.includes(view.state);
  const canDecide = isOpen && !view.denial;
  const panel = PANELS[view.kind];
  const cursor = useCursor(view.items, {
    initial: initialItem ?? (panel?.overview?.opensFirst ? OVERVIEW : undefined),
    startsAtItems: isOpen || view.diffs.length === 0,
    hasOverview: !!panel?.overview,
  });
  const { current, ticked, goTo } = cursor;
  const Amend = panel?.AmendDialog ?? AmendDialog;
  const isAsking = !!panel?.question?.isOpen(view);
  const approveButton = useRef<HTMLButtonElement>(null);
  const [dialog, setDialog] = useState<"amend" | "complete" | "decline" | "keys" | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);

  const targets = view.items.filter(({ fingerprint }) =>
    ticked.length > 0 ? ticked.includes(fingerprint) : fingerprint === current?.fingerprint,
  );
  const acceptBlockedBy = targets.some(({ isRefused }) => isRefused) ? "A refused item cannot be accepted." : null;
  const areKept = targets.every(({ state }) => state === "kept");
  const unready = targets.filter((item) => panel?.amending?.isNeededBy?.(item));

  /** Shows why a command was refused, and then the item that `focusOf` picks. */
  async function follow(pending: Promise<Reply>, focusOf: (reply: Reply) => string | undefined): Promise<void> {
    const reply = await pending;
    const item = focusOf(reply);
    if (reply.refusal) setRefusal(reply.refusal);
    if (item) cursor.goTo(item);
  }

  function openAmendment(item: ReviewItem | undefined, purpose: "amend" | "complete"): void {
    if (!item) return;
    // Amending can move the item to another group, and the cursor should go with it.
    cursor.goTo(item.fingerprint);
    setDialog(purpose);
  }

  function decide(decision: Decision, snoozeDays?: number): void {
    if (areKept || (decision === "accepted" && acceptBlockedBy)) return;
    const keys = targets.flatMap((item) => (decision === "accepted" && unready.includes(item) ? [] : item.fingerprint));
    if (keys.length === 0) {
      cursor.setTicked([]);
      openAmendment(unready[0], "complete");
      return;
    }
    follow(review.change(keys, { decision, snoozeDays }), (reply) => (reply.refusal ? keys[0] : undefined));
    cursor.setTicked([]);
    cursor.advancePast(keys);
  }

  const whenAllowed =
    <Args extends unknown[]>(command: (...args: Args) => void) =>
    (...args: Args): void => {
      setRefusal(null);
      if (canDecide) command(...args);
    };
  const commands: DecisionCommands = {
    accept: whenAllowed(() => decide("accepted")),
    reject: whenAllowed((snoozeDays?: number) => decide("rejected", snoozeDays)),
    undo: whenAllowed(() => follow(review.send({ type: "undo" }), ({ touched }) => touched[0])),
    amend: whenAllowed(() => openAmendment(current, "amend")),
  };
  useKeys({
    j: () => cursor.step(1),
    k: () => cursor.step(-1),
    y: commands.accept,
    n: () => commands.reject(),
    e: commands.amend,
    u: commands.undo,
    x: whenAllowed(
      () =>
        current &&
        current.state !== "kept" &&
        cursor.setTicked(
          ticked.includes(current.fingerprint)
            ? ticked.filter((key) => key !== current.fingerprint)
            : [...ticked, current.fingerprint],
        ),
    ),
    a: () => approveButton.current?.focus(),
    "?": () => setDialog("keys"),
  });
  const close = (): void => setDialog(null);

  return (
    <div className="flex flex-col xl:h-full">
      <div className="border-b px-4 py-3">
        <PageHeader
          parent={{ label: "Proposals", href: `${base}/proposals` }}
          title={
            <>
              {view.title} <span className="font-normal text-muted">#{view.number}</span>
            </>
          }
          badge={
            <Status
              of={
                view.state === "emitted" && !view.deliveries.some(({ state }) => state === "emitted")
                  ? "no_event"
                  : view.state
              }
            />
          }
          actions={
            <Button variant="quiet" className="max-md:hidden" aria-keyshortcuts="?" onClick={() => setDialog("keys")}>
              <Keyboard /> Keys
            </Button>
          }
        />
      </div>
      <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[15.5rem_minmax(0,1fr)] xl:grid-cols-[15.5rem_minmax(0,1fr)_17rem]">
        {!isAsking && <ItemList items={view.items} cursor={cursor} canDecide={canDecide} panel={panel} />}
        <div className={clsx("flex min-h-0 flex-col", isAsking && "lg:col-span-2")}>
          {isOpen && view.items.length > 0 && (
            <div className="sticky top-0 z-10 space-y-2 border-b bg-page px-4 py-2.5">
              {canDecide ? (
                <DecisionBar
                  {...{ commands, acceptBlockedBy, areKept }}
                  unready={unready.length}
                  targets={targets.length}
                  isBulk={ticked.length > 0}
                  canUndo={view.canUndo}
                  canAmend={!!(panel?.amending ?? panel?.AmendDialog)}
                />
              ) : (
                <p className="text-muted">{view.denial}</p>
              )}
              {refusal && (
                <Callout tone="bad" role="alert">
                  {refusal}
                </Callout>
              )}
            </div>
          )}
          <section
            key={cursor.key}
            aria-label="Evidence"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll the evidence.
            tabIndex={0}
            className="-outline-offset-2! flex-1 space-y-5 p-4 xl:overflow-y-auto"
          >
            <EntryDetail {...{ base, review, cursor, panel, goTo }} />
          </section>
        </div>
        <SidePanel {...{ base, review, issue, approveButton, retry, isAsking }} onDecline={() => setDialog("decline")}>
          {panel?.Aside && <panel.Aside {...{ base, review, goTo }} openOverview={() => cursor.goTo(OVERVIEW)} />}
        </SidePanel>
      </div>
      {(dialog === "amend" || dialog === "complete") && current && panel && (
        <Amend
          {...{ review, panel }}
          item={current}
          onAccepted={dialog === "complete" ? () => cursor.advancePast([current.fingerprint]) : undefined}
          onClose={close}
        />
      )}
      {dialog === "decline" && <DeclineDialog review={review} onClose={close} />}
      {dialog === "keys" && <KeysDialog onClose={close} />}
    </div>
  );
}
