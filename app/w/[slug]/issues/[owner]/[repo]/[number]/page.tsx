import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Comments, Post } from "@/components/delivery/comments";
import { Badge } from "@/components/ui/badge";
import { Page } from "@/components/ui/page";
import { Facts } from "@/components/ui/section";
import { getLocalIssue } from "@/lib/services/local-forge/threads";

export const metadata: Metadata = { title: "Issue" };

export default workspacePage<{ owner: string; repo: string; number: string }>(async ({ ctx, params }) => {
  const { repository, number, title, body, createdAt, labels, comments } = await getLocalIssue(
    ctx,
    `${params.owner}/${params.repo}`,
    params.number,
  );
  return (
    <Page isNarrow title={title} lead={`${repository}#${number}, as Winnow's local forge keeps it.`}>
      <Facts
        of={{
          Labels: (
            <span className="flex flex-wrap gap-1.5">
              {labels.map((label) => (
                <Badge key={label}>{label}</Badge>
              ))}
            </span>
          ),
          Comments: comments.length,
        }}
      />
      {body && <Post verb="opened this" body={body} createdAt={createdAt} />}
      <Comments comments={comments} />
    </Page>
  );
});
