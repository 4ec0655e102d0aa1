import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";

export interface PageHeaderProps {
  title: ReactNode;
  parent?: { label: string; href: string };
  badge?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, parent, badge, lead, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64 space-y-0.5">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-base tracking-tight md:text-lg">
          {parent && (
            <span className="text-muted">
              <Link href={parent.href} className="hover:text-ink">
                {parent.label}
              </Link>{" "}
              <span aria-hidden>/</span>
            </span>
          )}
          <h1 className="wrap-anywhere font-semibold">{title}</h1>
          <span className="flex gap-1.5 tracking-normal">{badge}</span>
        </div>
        {lead && <p className="wrap-anywhere text-muted">{lead}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-start gap-2">{actions}</div>}
    </header>
  );
}

export function Page({
  isNarrow,
  children,
  ...header
}: PageHeaderProps & { isNarrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("mx-auto space-y-6 px-4 py-5 md:px-8 md:py-7", isNarrow ? "max-w-4xl" : "max-w-7xl")}>
      <PageHeader {...header} />
      {children}
    </div>
  );
}
