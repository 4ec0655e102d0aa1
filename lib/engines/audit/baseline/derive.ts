import { TASKS_FOLDER } from "@/lib/formats/compozy/layout";
import { taskName, tasksIn } from "@/lib/formats/compozy/mentions";
import type { Task } from "@/lib/formats/compozy/task";
import { folderPrefixOf } from "@/lib/formats/file-paths";
import { shortCommit } from "@/lib/formats/ids";
import type { Baseline } from "../facts";
import type { ChangeCommit } from "../flags/change";
import { sharedTerms, termsOf } from "../matrix/terms";
import { pathsLike, promisedIn } from "./named-paths";

export interface WorkCommit extends ChangeCommit {
  parent: string | null;
  /** The paths of the tasks that it declares completed. */
  completes: string[];
}

export interface Work {
  baseline: Baseline;
  /** Where the work of its whole folder began. */
  origin: string | null;
  commits: WorkCommit[];
}

const short = ({ commit }: WorkCommit): string => shortCommit(commit);
const changesCode = ({ paths }: WorkCommit): boolean => paths.some((path) => !path.startsWith(`${TASKS_FOLDER}/`));

const gistOf = (title: string): Set<string> =>
  termsOf(title.replace(/^\w+(?:\(.*?\))?!?:|\b(?:add|create|wire|define|set up)\b|\(#\d+\)/gi, ""));

/** Its subject is the task's title, give or take a word. */
function hasTitle({ message }: ChangeCommit, { title }: Task): boolean {
  const [subject, words] = [gistOf(message.split("\n")[0] ?? ""), gistOf(title)];
  const shared = sharedTerms(subject, words).length;
  return shared >= 2 && (2 * shared) / (subject.size + words.size) >= 0.7;
}

export const namesTask = (commit: ChangeCommit, task: Task): boolean =>
  tasksIn(commit.message).includes(taskName(task.name)) || hasTitle(commit, task);

/** A folder is often committed after its work. Of the commits before it, these run from the first that bears a task's title. */
export function earlierWork<Commit extends ChangeCommit>(earlier: Commit[], tasks: Task[]): Commit[] {
  const first = earlier.findIndex((commit) => tasks.some((task) => hasTitle(commit, task)));
  return first === -1 ? [] : earlier.slice(first);
}

/** Whether a commit is about this task and none beside it. */
export const isAlone = (commit: WorkCommit, task: Task, siblings: Task[]): boolean =>
  namesTask(commit, task)
    ? !siblings.some((each) => each !== task && namesTask(commit, each)) && commit.completes.length < 2
    : commit.completes.join() === task.path;

/** The commits that show work on a task. One that is plainly about another task is left to that one. */
export function commitsOf(task: Task, siblings: Task[], history: WorkCommit[]): WorkCommit[] {
  const changes = history.filter(changesCode);
  const own = changes.filter((commit) => namesTask(commit, task) || isAlone(commit, task, siblings));
  // A task also names the files that it only reads, so those count only where nothing better does.
  const [isPromised, isNamed] = [pathsLike(promisedIn(task)), pathsLike(task.files)];
  const isTelling = changes.some(({ paths }) => paths.some(isPromised)) ? isPromised : isNamed;
  const touching = changes.filter(
    (commit) =>
      commit.paths.some((path) => isTelling(path) || (path === task.memory?.path && commit.completes.length === 0)) &&
      !siblings.some((each) => isAlone(commit, each, siblings)),
  );
  const isBare = own.length + touching.length === 0;
  return changes.filter(
    (commit) => own.includes(commit) || touching.includes(commit) || (isBare && commit.completes.includes(task.path)),
  );
}

/** A first commit that only plans the work is where the work starts from. */
function slugBaseline([first, ...later]: WorkCommit[], path: string): Baseline {
  if (
    first &&
    later.length > 0 &&
    ((first.completes.length === 0 && first.paths.some((each) => each.startsWith(folderPrefixOf(path)))) ||
      !first.parent)
  )
    return {
      commit: first.commit,
      source: "slug",
      reason: `No commit is this task's alone. Its folder was added in ${short(first)}.`,
    };
  if (first?.parent)
    return {
      commit: first.parent,
      source: "slug",
      reason: `No commit is this task's alone. This is the one before ${short(first)}, where the work of its folder begins.`,
    };
  return {
    commit: null,
    source: "none",
    reason: "The work came with the first commit, so there is nothing to compare it with.",
  };
}

/** `history` runs from the first commit of the task's folder, or of its work, to the head. */
export function deriveWork(task: Task, siblings: Task[], history: WorkCommit[]): Work {
  const slug = slugBaseline(history, task.path);
  const since = history.filter(({ commit }) => commit !== slug.commit);
  const ending = since.findLastIndex((commit) => commit.completes.includes(task.path));
  const isDone = ending !== -1 && task.status === "completed";
  // A later slug has a task of the same number, and later work touches the same files.
  const timely = commitsOf(task, siblings, isDone ? since.slice(0, ending + 1) : since);
  // But a task's file may be committed ahead of its code.
  const commits = timely.length > 0 ? timely : commitsOf(task, siblings, since);
  const [first] = commits;
  const hasOwn =
    commits.some((commit) => isAlone(commit, task, siblings)) ||
    (since[ending]?.completes.length === 1 && commits.every(({ completes }) => completes.length < 2));
  if (!first?.parent || !hasOwn) return { baseline: slug, origin: slug.commit, commits };
  return {
    baseline: {
      commit: first.parent,
      source: "task",
      reason: `The commit before ${short(first)}, the first of this task's.`,
    },
    origin: slug.commit,
    commits,
  };
}
