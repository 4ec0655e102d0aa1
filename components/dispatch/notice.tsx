import { clsx } from "clsx";
import type { ReactNode } from "react";

interface NoticeProps {
  label: string;
  icon: ReactNode;
  title: string;
  lead?: ReactNode;
  isAsking?: boolean;
  children?: ReactNode;
}

/** How a dispatch stands, at the head of its page, with whatever can be done about it. */
export function Notice({ label, icon, title, lead, isAsking, children }: NoticeProps): ReactNode {
  return (
    <section
      aria-label={label}
      className={clsx("flex gap-2.5 rounded-lg border bg-panel p-4", isAsking && "border-warn-solid/60")}
    >
      <span className="mt-0.5 shrink-0 [&>svg]:size-4">{icon}</span>
      <div className="min-w-0 flex-1 space-y-3">
        <div role="status" className="wrap-anywhere">
          <h2 className="font-semibold">{title}</h2>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {children}
      </div>
    </section>
  );
}
