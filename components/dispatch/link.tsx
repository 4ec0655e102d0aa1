import type { ReactNode } from "react";
import { SETTLED_STATES } from "@/lib/engines/review/proposal";
import type { DispatchStatus } from "@/lib/services/dispatch/view-types";
import type { ReviewView } from "@/lib/services/proposals/view";
import { MarkBadge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { Section } from "../ui/section";
import { DISPATCH_MARKS } from "./marks";
import { dispatchPath } from "./paths";

const LABELS: Record<DispatchStatus, string> = {
  queued: "Follow the dispatch",
  running: "Follow the dispatch",
  blocked: "Answer the dispatch",
  finished: "Open the dispatch",
  cancelled: "Open the dispatch",
};

/** For the review screen's side panel. */
export function DispatchLink({
  base,
  view: { number, state, dispatch },
}: {
  base: string;
  view: ReviewView;
}): ReactNode {
  if (!dispatch && !SETTLED_STATES.includes(state)) return null;
  return (
    <Section
      title="Dispatch"
      lead={!dispatch && "Agent commands can now carry this plan out."}
      action={dispatch && <MarkBadge mark={DISPATCH_MARKS[dispatch]} />}
    >
      <ButtonLink
        variant={dispatch === "blocked" ? "primary" : "secondary"}
        className="w-full"
        href={dispatchPath(base, number)}
      >
        {dispatch ? LABELS[dispatch] : "See the forecast"}
      </ButtonLink>
    </Section>
  );
}
