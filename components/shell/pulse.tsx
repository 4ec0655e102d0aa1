"use client";

import { useRouter } from "next/navigation";
import {
  createContext,
  type ReactNode,
  use,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  useTransition,
} from "react";
import type { PolledPulse } from "@/lib/services/workspaces/poll-pulse";
import type { Pulse } from "@/lib/services/workspaces/pulse";
import { pollInterval } from "./poll-interval";

interface LivePulse {
  pulse: Pulse | null;
  /** Asks the server now, after doing something that starts work there. */
  poke(): void;
}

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
  const [pulse, setPulse] = useState<PolledPulse>({ ...initial, watchers: 1 });
  const [isRefreshing, startRefresh] = useTransition();
  const shownVersion = useRef(initial.version);

  const poke = useCallback(async () => {
    const response = await fetch(`${base}/pulse`).catch(() => null);
    const latest: PolledPulse | null = response?.ok ? await response.json().catch(() => null) : null;
    if (latest) setPulse(latest);
  }, [base]);

  // One refresh at a time: on a busy server they would pile up, and Next sends a person's next action after them all.
  useEffect(() => {
    if (isRefreshing || pulse.version === shownVersion.current) return;
    shownVersion.current = pulse.version;
    startRefresh(() => router.refresh());
  }, [isRefreshing, pulse.version, router]);

  const interval = pollInterval(pulse);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || poke(), interval);
    return () => clearInterval(timer);
  }, [poke, interval]);

  return <PulseContext value={useMemo(() => ({ pulse, poke }), [pulse, poke])}>{children}</PulseContext>;
}
