import type { ReactNode } from "react";
import { Link } from "../ui/link";

interface CommandHeadingProps {
  /** How it went, such as its duration. */
  figures: string;
  /** `href` shows the log, or hides the one that is open. */
  log: { href: string; isOpen: boolean } | null;
  children: ReactNode;
}

/** A command's heading, whose figures and link to its log stay together at the end of the first line. */
export function CommandHeading({ figures, log, children }: CommandHeadingProps): ReactNode {
  return (
    <div className="flex items-start gap-3 tabular-nums">
      <p className="flex min-w-0 flex-1 flex-wrap items-start gap-x-3 gap-y-1">{children}</p>
      <span className="shrink-0 text-muted">{figures}</span>
      {log && (
        <Link className="link shrink-0" scroll={false} href={log.href}>
          {log.isOpen ? "Hide log" : "Log"}
        </Link>
      )}
    </div>
  );
}
