import type { ReactNode } from "react";

export function EmptyState({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 rounded-lg border px-4 py-10 text-center">
      <p className="font-semibold">{title}</p>
      {children && <p className="max-w-md text-balance text-muted">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}
