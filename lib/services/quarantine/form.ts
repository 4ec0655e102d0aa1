import { unique } from "@/lib/engines/collections";
import { latestFixBy } from "@/lib/engines/health/quarantine";
import { fullName } from "@/lib/formats/reports/report";
import { DAY_MS, dayOf } from "@/lib/formats/time";
import { settingsOf } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { requireTest } from "../results/catalogue";
import { loadHistory } from "../results/history";
import { variantsOf } from "../results/view-test";
import { codeOwnersOf, possibleOwners } from "./owners";
import { openQuarantines } from "./store";

/** What a person needs to set a quarantine's terms, or to change them. */
export interface TermsForm {
  testName: string;
  otherVariants: number;
  /** Those whom CODEOWNERS names come first, in its order. */
  people: { id: string; name: string; isSuggested: boolean }[];
  codeOwners: string[];
  today: string;
  latestFixBy: string;
  /** As they stand, or as suggested for a new quarantine. */
  ownerId: string;
  fixBy: string;
}

export async function getTermsForm(ctx: WorkspaceContext, testId: string | number): Promise<TermsForm> {
  authorize(ctx, "review");
  const test = await requireTest(ctx, testId);
  const open = (await openQuarantines(ctx)).find((held) => held.test.id === test.id)?.quarantine;
  const [members, codeOwners] = [await possibleOwners(ctx), await codeOwnersOf(ctx, test)];
  const suggested = new Set(
    codeOwners.flatMap((owner) => members.filter(({ handles }) => handles.includes(owner.toLowerCase()))),
  );
  const [now, { sprint_days: sprintDays }] = [ctx.now(), settingsOf(ctx.workspace)];
  return {
    testName: fullName(test),
    otherVariants: variantsOf(await loadHistory(ctx), test).length,
    people: unique([...suggested, ...members]).map((member) => ({
      id: member.id,
      name: member.name,
      isSuggested: suggested.has(member),
    })),
    codeOwners,
    today: dayOf(now),
    latestFixBy: latestFixBy(open?.startedAt ?? now, sprintDays),
    ownerId: (open ? open.ownerId : [...suggested][0]?.id) ?? "",
    fixBy: open?.fixBy ?? dayOf(now.getTime() + sprintDays * DAY_MS),
  };
}
