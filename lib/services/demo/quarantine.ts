import { DAY_MS, dayOf } from "@/lib/formats/time";
import type { WorkspaceContext } from "../context";
import { possibleOwners } from "../quarantine/owners";
import { startQuarantine } from "../quarantine/terms";
import { knownTests } from "../results/catalogue";

const TITLE = "warns riders of the wind in the forecast";

/** It has not flaked since, which leaves it two clean runs short of its return. */
export async function quarantineDemoTest(ctx: WorkspaceContext, now: Date): Promise<void> {
  const test = (await knownTests(ctx)).find(({ title }) => title === TITLE);
  const [owner] = await possibleOwners(ctx);
  await startQuarantine({ ...ctx, now: () => new Date(now.getTime() - 5.5 * DAY_MS) }, test?.id ?? -1, {
    reason: "It calls the real weather service, which sometimes answers 503.",
    ownerId: owner?.id,
    fixBy: dayOf(now.getTime() + 21 * DAY_MS),
  });
}
