import { lineOf, type PlanTask, type TaskPlan, type TddEntry } from "@/lib/formats/task-plan/model";
import { groupBy, uniqueBy } from "../../collections";
import { overlapsAmong } from "../overlap";
import { type Finding, inPlan, type Mend, mend, type Outcome } from "./outcome";
import { tddEntriesOf } from "./survey";

const WRITES_NO_TEST = ["covered-by-existing", "no-behavior", "no-runner"];
const MOST_RIVALS_NAMED = 3;

function collision(entry: TddEntry, author: PlanTask | null, rival: PlanTask): Finding {
  const mends: Mend[] = [
    mend(`Let ${rival.id} extend the file instead`, {
      at: [...rival.at, "facets", "test_surface"],
      value: "update-existing",
    }),
  ];
  const first = author ? `${author.id}, through its tdd_spec,` : "A tdd_spec entry";
  const message = `${first} and ${rival.id}, which declares it with new-tests, would both author ${entry.file}.`;
  return inPlan(author?.id ?? rival.id, lineOf(entry, "file"), message, mends);
}

/** A dependency between the two does not help: the second would find its tests already written. */
export function tddCollision(plan: TaskPlan): Outcome {
  const entries = tddEntriesOf(plan);
  if (entries.length === 0) return { skipped: "No task has a tdd_spec." };
  if (plan.tasks.every(({ facets }) => facets === null)) return { skipped: "No task has facets." };
  const authoring = entries.filter(({ entry }) => entry.file && !WRITES_NO_TEST.includes(entry.disposition));
  const claims = plan.tasks
    .filter(({ facets }) => facets?.testSurface === "new-tests")
    .flatMap((task) => task.declaredFiles.map((file) => ({ file, task })));
  const claimsOn = groupBy(claims, ({ file }) => file);
  const overlaps = overlapsAmong([...claimsOn.keys(), ...authoring.map(({ entry }) => entry.file)]);
  const misses = uniqueBy(authoring, ({ entry, task }) => `${task?.id}\0${entry.file}`).flatMap(({ entry, task }) => {
    const claimants = (overlaps.get(entry.file) ?? []).flatMap((file) => claimsOn.get(file) ?? []);
    const rivals = new Set(claimants.map((claim) => claim.task).filter((rival) => rival !== task));
    return [...rivals].slice(0, MOST_RIVALS_NAMED).map((rival) => collision(entry, task, rival));
  });
  return { misses };
}
