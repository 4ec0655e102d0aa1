import { LRUCache } from "lru-cache";
import { requireUser, type WorkspaceContext } from "../context";
import { getPulse, type Pulse } from "./pulse";

export interface PolledPulse extends Pulse {
  /** How many people have lately polled this process, in any workspace. Their pages slow down as it grows. */
  watchers: number;
}

const watching = new LRUCache<string, true>({ max: 200, ttl: 60_000, ttlAutopurge: true });

export async function pollPulse(ctx: WorkspaceContext): Promise<PolledPulse> {
  const pulse = await getPulse(ctx);
  watching.set(requireUser(ctx).id, true);
  return { ...pulse, watchers: watching.size };
}
