"use client";

import { clsx } from "clsx";
import { Menu as MenuIcon, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";

/** A sidebar beside the page, which folds into a bar with a menu on a narrow screen. */
export function Frame({
  top,
  sidebar,
  children,
}: {
  top: ReactNode;
  sidebar: ReactNode;
  children: ReactNode;
}): ReactNode {
  const pathname = usePathname();
  const [openedOn, setOpenedOn] = useState<string | null>(null);
  const isOpen = openedOn === pathname;
  return (
    <div className="md:grid md:h-dvh md:grid-cols-[13.5rem_minmax(0,1fr)]">
      <a
        href="#content"
        className="sr-only z-50 bg-page focus:not-sr-only focus:fixed focus:top-2 focus:left-2 focus:p-2"
      >
        Skip to content
      </a>
      <aside
        aria-label="Sidebar"
        className="flex min-h-0 flex-col gap-2 border-b bg-panel p-2 md:border-r md:border-b-0"
      >
        <div className="flex items-center gap-2">
          {top}
          <Button
            variant="quiet"
            className="md:hidden"
            aria-label="Menu"
            aria-expanded={isOpen}
            onClick={() => setOpenedOn(isOpen ? null : pathname)}
          >
            {isOpen ? <X /> : <MenuIcon />}
          </Button>
        </div>
        <div className={clsx("flex min-h-0 flex-1 flex-col gap-2", !isOpen && "max-md:hidden")}>{sidebar}</div>
      </aside>
      <main id="content" tabIndex={-1} className="relative outline-none md:overflow-y-auto">
        {children}
      </main>
    </div>
  );
}
