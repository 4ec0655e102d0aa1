import { clsx } from "clsx";
import type { ReactNode } from "react";
import { PageHeader } from "../ui/page";
import { Logo } from "./logo";

/** The frame of a page that belongs to no workspace. */
export function Standalone({
  title,
  lead,
  isWide,
  children,
}: {
  title: string;
  lead?: string;
  isWide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="min-h-dvh bg-panel px-3 py-6 md:py-[10vh]">
      <div className={clsx("mx-auto space-y-4", isWide ? "max-w-2xl" : "max-w-sm")}>
        <p className="flex items-center gap-2 font-semibold text-base">
          <Logo /> Winnow
        </p>
        <div className="space-y-5 rounded-lg border bg-page p-5 md:p-6">
          <PageHeader title={title} lead={lead} />
          {children}
        </div>
      </div>
    </main>
  );
}
