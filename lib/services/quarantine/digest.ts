import type { KnownTest } from "@/lib/engines/health/history";
import { fullName } from "@/lib/formats/reports/report";
import { shorten } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import type { SectionEntry } from "../notifications/digest-sections";
import { listPressingQuarantines } from "./duties";
import { listNewSuspects } from "./suspects";

const entryOf = (test: KnownTest): SectionEntry => ({
  title: shorten(fullName(test), 200),
  path: `/tests/results/${test.id}`,
});

export const pressingQuarantines = async (ctx: WorkspaceContext): Promise<SectionEntry[]> =>
  (await listPressingQuarantines(ctx)).map(({ test, need }) => ({ ...entryOf(test), note: need }));

export const newSuspects = async (ctx: WorkspaceContext): Promise<SectionEntry[]> =>
  (await listNewSuspects(ctx)).map((test) => ({
    ...entryOf(test),
    key: String(test.id),
    note: (test.place?.file ?? test.file) || null,
  }));
