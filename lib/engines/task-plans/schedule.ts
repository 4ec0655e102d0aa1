import type { Settings } from "@/lib/formats/config";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { bandTableOf } from "./bands";
import type { Schedule } from "./model";
import { scoreTasks } from "./score";
import { planWaves } from "./waves";

export function scheduleOf(
  { tasks }: TaskPlan,
  settings: Pick<Settings, "max_wave_tasks" | "opus5_only" | "rubric_bands_override">,
): Schedule {
  const units = tasks.map(({ id, declaredFiles, dependsOn }) => ({ id, files: declaredFiles, dependsOn }));
  return { scores: scoreTasks(tasks), table: bandTableOf(settings), ...planWaves(units, settings.max_wave_tasks) };
}
