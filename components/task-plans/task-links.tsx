import { type ReactNode, useState } from "react";

const MOST_NAMED = 8;

export function TaskLinks({ ids, openTask }: { ids: string[]; openTask(id: string): void }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const named = showsAll ? ids : ids.slice(0, MOST_NAMED);
  return (
    <span className="inline-flex flex-wrap items-baseline gap-1 text-xs leading-5">
      {named.map((id) => (
        <button
          key={id}
          type="button"
          onClick={() => openTask(id)}
          className="wrap-anywhere min-w-6 rounded bg-hover px-1.5 font-medium font-mono text-ink hover:bg-accent-soft hover:text-accent"
        >
          {id}
        </button>
      ))}
      {named.length < ids.length && (
        <button type="button" className="px-1 text-muted hover:text-ink" onClick={() => setShowsAll(true)}>
          and {ids.length - named.length} more
        </button>
      )}
    </span>
  );
}
