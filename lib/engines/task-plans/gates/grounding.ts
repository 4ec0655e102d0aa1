import { END, type Grounding, lineOf, type PlanTask, type TaskPlan } from "@/lib/formats/task-plan/model";
import { isGlob } from "../glob";
import { sharesFile } from "../overlap";
import { type Finding, inPlan, type Mend, mend, nearestIs, type Outcome, withHint } from "./outcome";
import { indexOfPaths, type PathIndex } from "./paths";
import type { Survey } from "./survey";

const dispositionOf = (path: string, paths: PathIndex): string => (paths.exists(path) ? "exists" : "new");

/** A glob and the files that it matches may stand for each other. A folder says nothing of a file in it. */
const attests = ({ path }: Grounding, declared: string): boolean =>
  (isGlob(path) || isGlob(declared) || declared.endsWith("/")) && sharesFile([path], [declared]) !== null;

function ungrounded(task: PlanTask, paths: PathIndex): Finding[] {
  const entries = task.grounding ?? [];
  const [named, declared] = [new Set(entries.map(({ path }) => path)), new Set(task.declaredFiles)];
  // An entry for one declared file does not also stand for a glob beside it.
  const spare = entries.filter(({ path }) => !declared.has(path) || isGlob(path));
  return task.declaredFiles.flatMap((path, index) => {
    if (named.has(path) || spare.some((entry) => attests(entry, path))) return [];
    const disposition = dispositionOf(path, paths);
    const evidence = disposition === "exists" ? "found in the repository" : "not in the repository yet";
    const nearest = disposition === "new" ? paths.nearest(path) : null;
    const mends = [
      mend(`Ground it as ${disposition}`, {
        at: [...task.at, "grounding", END],
        value: { path, disposition, evidence },
      }),
    ];
    if (nearest && named.has(nearest) && !declared.has(nearest))
      mends.unshift(mend(`Use ${nearest}`, { at: [...task.at, "declared_files", index], value: nearest }));
    const message = `${task.id} declares ${path}, which has no grounding entry.`;
    return inPlan(task.id, lineOf(task, "declared_files", index), message, mends);
  });
}

function pathMend(task: PlanTask, entry: Grounding, value: string): Mend {
  const declared = task.declaredFiles.flatMap((path, index) =>
    path === entry.path ? { at: [...task.at, "declared_files", index], value } : [],
  );
  const tests = (task.tddSpec ?? []).filter(({ file }) => file === entry.path);
  const targets = tests.map(({ at }) => ({ at: [...at, "file"], value }));
  return mend(`Use ${value}`, { at: [...entry.at, "path"], value }, ...declared, ...targets);
}

function misgrounded(task: PlanTask, entry: Grounding, paths: PathIndex, creators: Map<string, string>): Finding[] {
  const { path, disposition } = entry;
  const mark = (value: string): Mend => mend(`Mark it ${value}`, { at: [...entry.at, "disposition"], value });
  if (disposition !== "exists" && disposition !== "new") {
    const message = `${task.id} grounds ${path} as "${disposition}". It must be exists or new.`;
    return [inPlan(task.id, lineOf(entry, "disposition"), message, [mark(dispositionOf(path, paths))])];
  }
  if (disposition === "new" || paths.exists(path)) return [];
  const [creator, line] = [creators.get(path), lineOf(entry, "path")];
  const claim = `${task.id} says that ${path} exists, but ${isGlob(path) ? "no file matches it" : "it does not"}.`;
  if (creator) return [inPlan(task.id, line, `${claim} ${creator} would create it.`, [mark("new")])];
  const nearest = paths.nearest(path);
  const mends = [...(nearest ? [pathMend(task, entry, nearest)] : []), mark("new")];
  return [withHint(inPlan(task.id, line, claim, mends), nearestIs(nearest))];
}

export function grounding({ tasks }: TaskPlan, survey: Survey): Outcome {
  if (tasks.every((task) => task.grounding === null)) return { skipped: "No task has grounding." };
  const paths = indexOfPaths(survey.paths);
  const created = tasks.flatMap(({ id, grounding }) =>
    (grounding ?? []).filter(({ disposition }) => disposition === "new").map(({ path }) => [path, id] as const),
  );
  const creators = new Map(created.toReversed());
  return {
    misses: tasks.flatMap((task) => [
      ...ungrounded(task, paths),
      ...(task.grounding ?? []).flatMap((entry) => misgrounded(task, entry, paths, creators)),
    ]),
    notes: created.flatMap(([path, id]) => (paths.isFile(path) ? `${id} calls ${path} new, but it exists.` : [])),
  };
}
