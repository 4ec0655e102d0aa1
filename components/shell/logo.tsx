import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 24 24" className="size-6 shrink-0">
      <rect width="24" height="24" rx="6" className="fill-accent-solid" />
      <path d="M6 8h12M8.5 12h7M11 16h2" strokeWidth="2" strokeLinecap="round" className="stroke-on-accent" />
    </svg>
  );
}
