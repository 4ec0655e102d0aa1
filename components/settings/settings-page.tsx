import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "../ui/link";
import { Page } from "../ui/page";

const TABS = {
  Repositories: "",
  Members: "/members",
  Tokens: "/tokens",
  Notifications: "/notifications",
  Configuration: "/configuration",
};

export function SettingsPage({
  base,
  tab,
  children,
}: {
  base: string;
  tab: keyof typeof TABS;
  children: ReactNode;
}): ReactNode {
  return (
    <Page title="Settings" isNarrow>
      <nav aria-label="Settings" className="flex flex-wrap gap-x-4 gap-y-2 border-b">
        {Object.entries(TABS).map(([label, path]) => (
          <Link
            key={label}
            href={`${base}/settings${path}`}
            aria-current={label === tab ? "page" : undefined}
            className={clsx(
              "-mb-px border-b-2 pb-2",
              label === tab ? "border-accent font-medium" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}
