import type { PolledPulse } from "@/lib/services/workspaces/poll-pulse";

const BUSY_MS = 500;
const IDLE_MS = 3000;
const SMALLEST_CROWD = 6;
/** While a crowd works, every poll finds a change and reloads a page. Together they make at most four a second. */
const MS_PER_WATCHER = 250;

export function pollInterval({ isBusy, watchers }: Pick<PolledPulse, "isBusy" | "watchers">): number {
  const alone = isBusy ? BUSY_MS : IDLE_MS;
  return watchers < SMALLEST_CROWD ? alone : Math.max(alone, watchers * MS_PER_WATCHER);
}
