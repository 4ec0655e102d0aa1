import type { ReactNode } from "react";

export function Part({ title, lead, children }: { title: string; lead: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="grid gap-x-8 gap-y-3 border-t pt-5 lg:grid-cols-[13rem_minmax(0,1fr)]">
      <div>
        <h2 className="font-semibold">{title}</h2>
        <p className="text-muted">{lead}</p>
      </div>
      <div className="min-w-0 space-y-3">{children}</div>
    </section>
  );
}
