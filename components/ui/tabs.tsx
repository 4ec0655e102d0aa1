import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";

interface TabsProps {
  label: string;
  /** Each tab's address, by its name. */
  tabs: Record<string, string>;
  current: string;
}

export function Tabs({ label, tabs, current }: TabsProps): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-4 gap-y-2 border-b">
      {Object.entries(tabs).map(([name, href]) => (
        <Link
          key={name}
          href={href}
          aria-current={name === current ? "page" : undefined}
          className={clsx(
            "-mb-px border-b-2 pb-2",
            name === current ? "border-accent font-medium" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
