import { clsx } from "clsx";
import type { ReactNode } from "react";

interface NoticeProps {
  label: string;
  icon: ReactNode;
  title: ReactNode;
  lead?: ReactNode;
  isAsking?: boolean;
  /** Beside the title, unless there is something to read first. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** How a dispatch stands, at the head of its page, with whatever can be done about it. */
export function Notice({ label, icon, title, lead, isAsking, actions, children }: NoticeProps): ReactNode {
  return (
    <section
      aria-label={label}
      className={clsx("flex gap-2.5 rounded-lg border bg-panel px-4 py-3", isAsking && "border-warn-solid/60")}
    >
      <span className="mt-0.5 shrink-0 [&>svg]:size-4">{icon}</span>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-6 gap-y-3">
        <div role="status" className="wrap-anywhere flex-1 basis-72">
          <h2 className="font-semibold">{title}</h2>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {children && <div className="w-full">{children}</div>}
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
    </section>
  );
}
