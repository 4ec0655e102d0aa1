"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Reloads the page's data now and then, for work that the workspace's pulse does not report. */
export function KeepFresh({ everyMs }: { everyMs: number }): null {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), everyMs);
    return () => clearInterval(timer);
  }, [router, everyMs]);
  return null;
}
