import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere font-mono text-xs">{children}</code>;
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="rounded border border-current/30 px-1 font-normal font-sans text-[11px] leading-4">{children}</kbd>
  );
}

/** A second line under a cell's or a row's main text. */
export function Aside({ children }: { children: ReactNode }): ReactNode {
  return <span className="block font-normal text-muted text-xs">{children}</span>;
}

export function Nothing(): ReactNode {
  return (
    <span data-nothing className="text-muted">
      –
    </span>
  );
}

/** A link that is the name of a thing, where colouring each one would be noise. */
export function NameLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  return <Link className={clsx("font-medium hover:text-accent hover:underline", className)} {...props} />;
}
