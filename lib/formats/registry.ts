import { splitFrontmatter } from "./frontmatter";
import type { Parsed } from "./problem";
import { isRecord, readYaml, spelled } from "./yaml";

export interface RegistryTask {
  /** As the registry has it: usually only the part after the feature, such as T04. */
  id: string;
  type: string;
  dependsOn: string[];
  assignedRepository: string | null;
}

/** Registries belong to other tools, so whatever is not needed, or not understood, is passed over. */
export function readRegistry(file: string): Parsed<RegistryTask[]> {
  if (!file.trimStart().startsWith("---")) return { ok: true, value: [] };
  const split = splitFrontmatter(file);
  if (!split.ok) return split;
  const data = readYaml({ file, ...split.value });
  if (!data.ok) return data;

  const graph = isRecord(data.value) ? data.value.task_graph : undefined;
  const tasks = (Array.isArray(graph) ? graph : []).filter(isRecord).flatMap((task) => {
    if (typeof task.id !== "string") return [];
    return {
      id: task.id,
      type: spelled(task.type ?? "")
        .toLowerCase()
        .replaceAll("-", "_"),
      dependsOn: [task.depends_on].flat().filter((id) => typeof id === "string"),
      assignedRepository: typeof task.assigned_repo === "string" ? task.assigned_repo : null,
    };
  });
  return { ok: true, value: tasks };
}
