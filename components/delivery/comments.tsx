import type { ReactNode } from "react";
import { Markdown } from "../ui/markdown";
import { Time } from "../ui/time";

export function Post({ verb, body, createdAt }: { verb: string; body: string; createdAt: Date }): ReactNode {
  return (
    <article className="overflow-hidden rounded-lg border">
      <p className="border-b bg-panel px-4 py-2 text-muted">
        <span className="font-medium text-ink">Winnow</span> {verb} <Time of={createdAt} />
      </p>
      <div className="p-4">
        <Markdown text={body} />
      </div>
    </article>
  );
}

export function Comments({ comments }: { comments: { marker: string; body: string; createdAt: Date }[] }): ReactNode {
  return comments.map(({ marker, ...comment }) => <Post key={marker} verb="commented" {...comment} />);
}
