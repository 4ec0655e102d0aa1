import type { ReactNode } from "react";
import type { ActivityRow } from "@/lib/services/activity/read";
import { NameLink } from "../ui/text";
import { Time } from "../ui/time";

export function ActivityFeed({ base, entries }: { base: string; entries: ActivityRow[] }): ReactNode {
  return (
    <ol className="space-y-2">
      {entries.map(({ id, summary, actorName, at }) => (
        <li key={id} className="flex justify-between gap-3">
          <NameLink className="min-w-0 truncate font-normal" href={`${base}/activity/${id}`}>
            {summary}
          </NameLink>
          <span className="shrink-0 text-muted text-xs leading-5">
            {actorName}, <Time of={at} />
          </span>
        </li>
      ))}
    </ol>
  );
}
