import { END, lineOf, type PlanTask, type TaskPlan } from "@/lib/formats/task-plan/model";
import { groupBy } from "../../collections";
import { overlapsAmong, sharesFile } from "../overlap";
import { Dependencies } from "./dependencies";
import { type Finding, inPlan, type Mend, meantBy, mend, type Outcome } from "./outcome";

/** A file that every task shares would otherwise give a miss for every pair. */
const MOST_RIVALS_NAMED = 3;
const MOST_LINKS_OFFERED = 4;

const unlink = (task: PlanTask, id: string): Mend =>
  mend(`Stop ${task.id} waiting for ${id}`, {
    at: [...task.at, "depends_on"],
    value: task.dependsOn.filter((other) => other !== id),
  });

const link = (task: PlanTask, { id }: PlanTask): Mend =>
  mend(`Make ${task.id} wait for ${id}`, { at: [...task.at, "depends_on", END], value: id });

function unknownDependencies(tasks: PlanTask[], links: Dependencies): Finding[] {
  const ids = new Set(tasks.map(({ id }) => id));
  return tasks.flatMap((task, place) =>
    task.dependsOn.flatMap((id, index) => {
      if (ids.has(id)) return [];
      const fitting = tasks.filter((_, other) => other !== place && !links.waitsFor(other, place));
      const meant = meantBy(
        id,
        fitting.map((other) => other.id),
      );
      const mends = meant ? [mend(`Use ${meant}`, { at: [...task.at, "depends_on", index], value: meant })] : [];
      const message = `${task.id} depends on ${id}, an unknown task.`;
      return inPlan(task.id, lineOf(task, "depends_on", index), message, [...mends, unlink(task, id)]);
    }),
  );
}

/** One miss for each knot of tasks that all wait for each other. */
function cycles(tasks: PlanTask[], links: Dependencies): Finding[] {
  const firsts: number[] = [];
  for (const place of tasks.keys()) {
    const isInKnotOf = (first: number): boolean => links.waitsFor(place, first) && links.waitsFor(first, place);
    if (links.waitsFor(place, place) && !firsts.some(isInKnotOf)) firsts.push(place);
  }
  return firsts.map((first) => {
    const members = links.cycleThrough(first).map((place) => tasks[place]) as [PlanTask, ...PlanTask[]];
    const [start] = members;
    const after = (index: number): string => (members[index + 1] ?? start).id;
    const route = [...members, start].map(({ id }) => id).join(" → ");
    const line = lineOf(start, "depends_on", start.dependsOn.indexOf(after(0)));
    const mends = members.slice(0, MOST_LINKS_OFFERED).map((task, index) => unlink(task, after(index)));
    return inPlan(start.id, line, `The dependencies form a cycle: ${route}.`, mends);
  });
}

function collisions(tasks: PlanTask[], links: Dependencies): Finding[] {
  const uses = tasks.flatMap(({ declaredFiles }, place) => declaredFiles.map((file) => ({ file, place })));
  const users = groupBy(uses, ({ file }) => file);
  const overlaps = overlapsAmong(users.keys());
  return tasks.flatMap((task, place) => {
    const earlier = new Map<number, { index: number; theirs: string }>();
    for (const [index, file] of task.declaredFiles.entries())
      for (const theirs of overlaps.get(file) ?? [])
        for (const { place: other } of users.get(theirs) ?? [])
          if (other < place && !earlier.has(other)) earlier.set(other, { index, theirs });
    const rivals = [...earlier].filter(([other]) => !links.waitsFor(place, other) && !links.waitsFor(other, place));
    return rivals
      .sort(([a], [b]) => b - a)
      .slice(0, MOST_RIVALS_NAMED)
      .map(([other, { index, theirs }]) => {
        const [rival, ours] = [tasks[other] as PlanTask, task.declaredFiles[index] as string];
        const shared = ours === theirs ? ours : `${sharesFile([theirs], [ours])} (as ${theirs} and ${ours})`;
        const message = `${rival.id} and ${task.id} both declare ${shared}, with no dependency path between them.`;
        return inPlan(task.id, lineOf(task, "declared_files", index), message, [link(task, rival), link(rival, task)]);
      });
  });
}

export function graph({ tasks }: TaskPlan): Outcome {
  const links = new Dependencies(tasks);
  return { misses: [cycles, unknownDependencies, collisions].flatMap((check) => check(tasks, links)) };
}
