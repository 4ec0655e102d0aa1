import { CircleCheck, CircleStop, GitPullRequest, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { DispatchView } from "@/lib/services/dispatch/view-types";
import { ButtonLink } from "../ui/button";
import { Spinner } from "../ui/spinner";
import { Notice } from "./notice";

interface ResultProps {
  base: string;
  view: DispatchView;
  /** Starts a cancelled one again. */
  children: ReactNode;
}

function PullRequestLink({ base, number, url }: { base: string; number: number; url: string }): ReactNode {
  // A local one is reached by its path, since the server's address may have changed.
  const localPath = `${base}/pulls/${number}`;
  return (
    <ButtonLink variant="primary" href={url.endsWith(localPath) ? localPath : url}>
      <GitPullRequest aria-hidden /> Go to pull request #{number}
    </ButtonLink>
  );
}

/** For a dispatch that asks nothing. */
export function DispatchResult({
  base,
  view: { status, progress, tasks, pullRequest },
  children,
}: ResultProps): ReactNode {
  const left = tasks.filter((task) => task.status !== "done").length;
  if (status === "cancelled") {
    return (
      <Notice
        label="Status"
        icon={<CircleStop aria-hidden className="text-muted" />}
        title={`Cancelled, with ${plural(left, "task")} left`}
        lead={left < tasks.length && "The finished tasks are on the branch, and are not done again."}
      >
        {children}
      </Notice>
    );
  }
  if (status !== "finished") {
    const lead = "You can leave this page. The Overview says when it needs you.";
    return <Notice label="Status" icon={<Spinner />} title={progress ?? "Waiting to start"} lead={lead} />;
  }
  return (
    <Notice
      label="Status"
      icon={
        left > 0 ? (
          <TriangleAlert aria-hidden className="text-warn" />
        ) : (
          <CircleCheck aria-hidden className="text-good" />
        )
      }
      title={left > 0 ? `Finished, with ${plural(left, "task")} skipped or held` : "Every task is done"}
      lead={
        pullRequest
          ? "Agent commands wrote this code, so it needs a review."
          : "No task left a commit, so there is no pull request."
      }
      actions={pullRequest && <PullRequestLink base={base} {...pullRequest} />}
    />
  );
}
