"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Pulse } from "@/lib/services/workspaces/overview";

interface LivePulse {
  pulse: Pulse | null;
  /** Asks the server now, after doing something that starts work there. */
  poke(): void;
}

const BUSY_POLL_MS = 500;
const IDLE_POLL_MS = 3000;
const PulseContext = createContext<LivePulse>({ pulse: null, poke: () => {} });

export const usePulse = (): LivePulse => use(PulseContext);

/** Keeps every page of a workspace live: it polls one small route, and reloads the page's data when something has changed. */
export function PulseProvider({
  base,
  initial,
  children,
}: {
  base: string;
  initial: Pulse;
  children: ReactNode;
}): ReactNode {
  const router = useRouter();
  const [pulse, setPulse] = useState(initial);
  const shownVersion = useRef(initial.version);

  const poke = useCallback(async () => {
    const response = await fetch(`${base}/pulse`).catch(() => null);
    const latest: Pulse | null = response?.ok ? await response.json().catch(() => null) : null;
    if (!latest) return;
    setPulse(latest);
    if (latest.version !== shownVersion.current) router.refresh();
    shownVersion.current = latest.version;
  }, [base, router]);

  useEffect(() => {
    const timer = setInterval(() => document.hidden || poke(), pulse.isBusy ? BUSY_POLL_MS : IDLE_POLL_MS);
    return () => clearInterval(timer);
  }, [poke, pulse.isBusy]);

  return <PulseContext value={useMemo(() => ({ pulse, poke }), [pulse, poke])}>{children}</PulseContext>;
}
