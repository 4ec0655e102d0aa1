import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { ReviewScreen } from "@/components/review/review-screen";
import { getReview } from "@/lib/services/proposals/view";
import { issueLinkOf } from "@/lib/services/workspaces/issue-link";
import { retryAction } from "../../actions";
import { reviewAction } from "../actions";

export const metadata: Metadata = { title: "Review" };

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params, query }) => {
  const snapshot = { at: Date.now(), view: await getReview(ctx, params.number) };
  const { number, task } = snapshot.view;
  return (
    <ReviewScreen
      key={number}
      base={base}
      snapshot={snapshot}
      initialItem={query.filters.item}
      issue={task ? await issueLinkOf(ctx, task) : null}
      send={reviewAction.bind(null, slug, number)}
      retry={retryAction.bind(null, slug)}
    />
  );
});
