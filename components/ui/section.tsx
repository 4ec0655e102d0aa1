import { clsx } from "clsx";
import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  lead?: ReactNode;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, lead, action, className, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={clsx("min-w-0 space-y-2", className)}>
      <div className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-2">
        <h2 className="font-semibold">{title}</h2>
        {action}
      </div>
      {lead && <p className="text-muted">{lead}</p>}
      {children}
    </section>
  );
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="divide-y rounded-lg border">{children}</ul>;
}

/** A row of `Rows`: its text, and at its end whatever can be done about it. */
export function Row({ end, children }: { end?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-3 py-2.5">
      <div className="wrap-anywhere min-w-0 flex-1 basis-52">{children}</div>
      {end && <div className="flex flex-wrap items-center gap-2">{end}</div>}
    </li>
  );
}

/** On a phone, a value that does not fit beside its name goes under it. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="grid grid-cols-1 gap-x-5 gap-y-1.5 sm:grid-cols-[auto_minmax(0,1fr)]">
      {Object.entries(of)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([name, value]) => (
          <div key={name} className="flex flex-wrap gap-x-3 sm:contents">
            <dt className="text-muted max-sm:min-w-22">{name}</dt>
            <dd className="wrap-anywhere min-w-0 grow">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
