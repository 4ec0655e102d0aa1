import { type Endpoint, fromJson, toJson, type Workspace } from "@/lib/adapters/database/client";
import type { DigestSection } from "@/lib/formats/notifications/payload";
import { DAY_MS, dayOf } from "@/lib/formats/time";
import { type Runtime, systemContext, type WorkspaceContext, workspaceUrl } from "../context";
import { payloadOf } from "./compose";
import { DIGEST_SECTIONS, type Period } from "./digest-sections";

const WEEK_MS = 7 * DAY_MS;
const A_MONDAY_MORNING = Date.UTC(1970, 0, 5, 9);
const ITEMS_PER_SECTION = 10;

type KeysBySection = Record<string, string[]>;

/** The latest Monday, 09:00 UTC. */
function weekStart(now: Date): Date {
  return new Date(now.getTime() - ((now.getTime() - A_MONDAY_MORNING) % WEEK_MS));
}

async function gatherSections(
  ctx: WorkspaceContext,
  period: Period,
  known: KeysBySection,
): Promise<{ sections: DigestSection[]; keys: KeysBySection }> {
  const base = workspaceUrl(ctx);
  const sections: DigestSection[] = [];
  const keys: KeysBySection = {};
  for (const { id, title, path, list } of DIGEST_SECTIONS) {
    const entries = await list(ctx, period);
    const old = new Set(known[id]);
    const news = entries.filter(({ key }) => key === undefined || !old.has(key));
    const items = news
      .slice(0, ITEMS_PER_SECTION)
      .map((entry) => ({ title: entry.title, url: base + entry.path, note: entry.note ?? null }));
    sections.push({ id, title, url: base + path, count: news.length, items });
    keys[id] = entries.flatMap(({ key }) => key ?? []);
  }
  return { sections, keys };
}

async function queueDigest(ctx: WorkspaceContext, { id, digestedAt, digestedKeys }: Endpoint): Promise<void> {
  const until = ctx.now();
  const since = digestedAt ?? new Date(until.getTime() - WEEK_MS);
  const { sections, keys } = await gatherSections(ctx, { since, until }, fromJson(digestedKeys));
  const isQuiet = sections.every(({ count }) => count === 0);
  const day = dayOf(since);
  const summary = isQuiet
    ? `Nothing waits, and nothing is new since ${day}`
    : `What waits, and what is new since ${day}`;
  const payload = payloadOf(ctx, "digest.weekly", until, {
    title: "Weekly digest",
    url: workspaceUrl(ctx),
    summary,
    since: since.toISOString(),
    sections,
  });
  await ctx.db.$transaction(async (tx) => {
    // Of several workers that get this far, one finds the date unchanged.
    const { count } = await tx.endpoint.updateMany({
      where: { id, digestedAt },
      data: { digestedAt: until, digestedKeys: toJson(keys) },
    });
    if (count === 0) return;
    await tx.notification.create({
      data: {
        endpointId: id,
        type: payload.type,
        summary,
        payload: toJson(payload),
        runAfter: until,
        createdAt: until,
      },
    });
  });
}

/** However many weeks an endpoint has missed, it gets one digest that covers them all. */
export async function queueDigests(runtime: Runtime, workspace: Workspace): Promise<void> {
  const earlier = { lt: weekStart(runtime.now()) };
  const endpoints = await runtime.db.endpoint.findMany({
    where: {
      workspaceId: workspace.id,
      isPaused: false,
      topics: { has: "digest" },
      OR: [{ digestedAt: earlier }, { digestedAt: null, createdAt: earlier }],
    },
  });
  for (const endpoint of endpoints) await queueDigest(systemContext(runtime, workspace), endpoint);
}
