import { folderPrefixOf } from "@/lib/formats/file-paths";
import type { FlowClass } from "../judgement";
import type { MappedTask } from "./findings";
import type { JudgeInput } from "./input";
import { checksIn } from "./outcomes";

/** Null until discovery has said whether the repository can run end-to-end tests at all. */
export function flowOf({ facts: { task }, rows }: MappedTask, { facts, runs, answers }: JudgeInput): FlowClass | null {
  const answer = answers.flows[task.path];
  if (answer) return answer.class;
  if (rows.some(({ match, verdict }) => match?.layer === "e2e" && verdict !== "missing"))
    return checksIn(runs, ["e2e"]).some(({ verdict }) => verdict === "BLOCKED") ? "blocked" : "existing-e2e";
  const folder = folderPrefixOf(task.path);
  const cases = facts.testCases.filter(({ path, tasks }) => path.startsWith(folder) && tasks.includes(task.name));
  if (cases.length > 0 && cases.every(({ isManual }) => isManual)) return "manual-only";
  if (!runs) return null;
  return runs.discovery.e2e.isSupported ? "needs-e2e" : "blocked";
}
