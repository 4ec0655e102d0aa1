import { type Database, fromJson } from "@/lib/adapters/database/client";
import { groupBy } from "@/lib/engines/collections";
import type { VerdictChange } from "@/lib/services/proposals/revisions";
import { UPLOAD_JOB } from "./machines";
import { SIZES } from "./scene";
import type { Tally } from "./tally";

const TIMES_STORED = { acknowledged: [1], conflict: [0], unanswered: [0, 1] };

async function checkDecisions(db: Database, { decisions }: Tally): Promise<string[]> {
  const revisions = await db.revision.findMany({ orderBy: { number: "asc" } });
  const changes = revisions.flatMap((revision) => fromJson<VerdictChange[]>(revision.changes));
  const stored = groupBy(changes, ({ fingerprint, after }) => `${after.note} ${fingerprint} ${after.decision}`);
  const faults = decisions.flatMap(({ note, fingerprint, decision, outcome }) => {
    const times = stored.get(`${note} ${fingerprint} ${decision}`)?.length ?? 0;
    return TIMES_STORED[outcome].includes(times) ? [] : `${note} (${outcome}) is stored ${times} times.`;
  });

  const items = await db.proposalItem.findMany();
  for (const [fingerprint, history] of groupBy(changes, (change) => change.fingerprint)) {
    const [item, last] = [items.find((one) => one.fingerprint === fingerprint), history.at(-1)?.after];
    if (item?.note !== last?.note || item?.decision !== last?.decision)
      faults.push(`The item ${fingerprint} does not show ${last?.note}, which was its last.`);
  }
  const recorded = await db.activity.count({ where: { action: { in: ["review.accepted", "review.rejected"] } } });
  if (recorded !== changes.length) faults.push(`The activity has ${recorded} of ${changes.length} decisions.`);
  return faults;
}

async function checkUploads(db: Database, { uploads }: Tally): Promise<string[]> {
  const runs = await db.run.findMany({ where: { job: UPLOAD_JOB }, select: { build: true, total: true } });
  return [
    ...uploads.flatMap((build) => {
      const times = runs.filter((run) => run.build === build).length;
      return times === 1 ? [] : `Upload ${build} was acknowledged, and is stored ${times} times.`;
    }),
    ...runs.flatMap(({ build, total }) => (total === SIZES.uploaded ? [] : `Upload ${build} has ${total} results.`)),
  ];
}

/** Compares the database with what everyone was told. Returns the faults. */
export async function checkStored(db: Database, tally: Tally): Promise<string[]> {
  const scans = await db.scan.findMany({ where: { status: { not: "done" } } });
  return [
    ...(await checkDecisions(db, tally)),
    ...(await checkUploads(db, tally)),
    ...scans.map(({ status, error }) => `A scan is ${status}. ${error ?? ""}`),
  ];
}
