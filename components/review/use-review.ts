import { useRef, useState } from "react";
import type { Decision } from "@/lib/engines/review/proposal";
import type { Stacking } from "@/lib/engines/review/stack";
import type { DraftAnswer } from "@/lib/services/harness/draft";
import type { DecideInput } from "@/lib/services/proposals/decide";
import type { ReviewView } from "@/lib/services/proposals/view";
import type { PlanCommand } from "@/lib/services/task-plans/view";
import { usePulse } from "../shell/pulse";
import { type ActionResult, UNREACHABLE } from "../ui/use-action";

export type ReviewCommand =
  | { type: "decide"; input: DecideInput }
  | { type: "approve"; revision: number }
  | { type: "decline"; reason: string }
  | { type: "undo" }
  | { type: "stack"; stacking: Stacking }
  | { type: "shrink" }
  | { type: "answer"; answer: DraftAnswer }
  | { type: "task_plan"; command: PlanCommand }
  | { type: "run_stryker" }
  | { type: "cancel_stryker"; run: string }
  | { type: "smallest_set"; revision: number };

/** A view with the server's time, since replies and page refreshes can arrive out of order. */
export interface ReviewSnapshot {
  view: ReviewView;
  at: number;
  /** Why the command was refused. The view is then how things stand instead. */
  refusal?: string;
  /** The items that the command changed, where the screen could not know. */
  touched?: string[];
}

export type SendCommand = (command: ReviewCommand) => Promise<ActionResult<ReviewSnapshot>>;
export type Change = Omit<DecideInput, "items">;

export interface Reply {
  refusal: string | null;
  touched: string[];
}

export interface Review {
  /** With decisions that are still on their way to the server already shown. */
  view: ReviewView;
  isSaving: boolean;
  send(command: ReviewCommand): Promise<Reply>;
  change(fingerprints: string[], change: Change): Promise<Reply>;
}

const newer = (a: ReviewSnapshot, b: ReviewSnapshot): ReviewSnapshot => (b.at >= a.at ? b : a);

export function useReview(fromPage: ReviewSnapshot, sendCommand: SendCommand): Review {
  const { poke } = usePulse();
  const [fromReply, setFromReply] = useState(fromPage);
  const [unsaved, setUnsaved] = useState<{ fingerprints: string[]; decision?: Decision }[]>([]);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  /** The revision at which this screen's own change left each item. */
  const ownRevisions = useRef(new Map<string, number>());
  const saved = newer(fromPage, fromReply).view;

  function enqueue(commandOf: () => ReviewCommand, guess: (typeof unsaved)[number]): Promise<Reply> {
    setUnsaved((all) => [...all, guess]);
    const reply = queue.current.then(async (): Promise<Reply> => {
      const result: ActionResult<ReviewSnapshot> = await sendCommand(commandOf()).catch(() => UNREACHABLE);
      const snapshot = result.ok ? result.value : undefined;
      const refusal = result.ok ? (snapshot?.refusal ?? null) : result.message;
      const touched = refusal ? [] : (snapshot?.touched ?? guess.fingerprints);
      for (const { fingerprint, revision } of snapshot?.view.items ?? []) {
        if (touched.includes(fingerprint)) ownRevisions.current.set(fingerprint, revision);
      }
      if (snapshot) setFromReply((last) => newer(last, snapshot));
      setUnsaved((all) => all.filter((other) => other !== guess));
      return { refusal, touched };
    });
    queue.current = reply;
    return reply;
  }

  const items = saved.items.map((item) => {
    const decision = unsaved.findLast(
      (guess) => guess.decision && guess.fingerprints.includes(item.fingerprint),
    )?.decision;
    return decision ? { ...item, decision, state: decision } : item;
  });

  return {
    view: { ...saved, items },
    isSaving: unsaved.length > 0,
    send: (command) => enqueue(() => command, { fingerprints: [] }).finally(() => void poke()),
    change(fingerprints, change) {
      // A change names the revision that was on screen, or that an earlier change in the queue has since made.
      const seen = saved.items.filter(({ fingerprint }) => fingerprints.includes(fingerprint));
      const asSeen = () =>
        seen.map(({ fingerprint, revision }) => ({
          fingerprint,
          revision: Math.max(revision, ownRevisions.current.get(fingerprint) ?? 0),
        }));
      return enqueue(() => ({ type: "decide", input: { ...change, items: asSeen() } }), {
        fingerprints,
        decision: change.decision,
      });
    },
  };
}
