import { fromJson, type Workspace } from "@/lib/adapters/database/client";
import type { FileSource } from "@/lib/adapters/files/source";
import { type Layers, resolveSettings } from "@/lib/engines/config/resolve";
import { checkSetting, type Overrides, readConfigFile, type Settings } from "@/lib/formats/config";
import { CONFIG_FILE, ORC_CONFIG_FILE } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import { ServiceError } from "../errors";

export interface FileLayers {
  layers: Pick<Layers, "orc" | "repository">;
  problems: Problem[];
}

const MOST_CONFIG_BYTES = 256 * 1024;

/** Of several repositories, the first that has each file gives its layer. */
export async function readFileLayers(sources: FileSource[]): Promise<FileLayers> {
  const result: FileLayers = { layers: {}, problems: [] };
  for (const source of sources) {
    const entries = await source.list([CONFIG_FILE, ORC_CONFIG_FILE]);
    await source.read(
      entries.filter(({ path }) => path === CONFIG_FILE || path === ORC_CONFIG_FILE),
      ({ path: file }, content) => {
        const layer = file === CONFIG_FILE ? "repository" : "orc";
        if (result.layers[layer]) return;
        if ("obstacle" in content || content.length > MOST_CONFIG_BYTES) {
          const cause = "obstacle" in content ? content.obstacle : "it is over the limit of 256 KB";
          result.problems.push({ file, line: 1, message: `The file was not read: ${cause}.` });
          return;
        }
        const { overrides, problems } = readConfigFile(decodeText(content).text, layer === "orc" ? "orc" : "winnow");
        result.layers[layer] = overrides;
        result.problems.push(...problems.map((problem) => ({ file, ...problem })));
      },
    );
  }
  return result;
}

export function layersOf(workspace: Workspace): Layers {
  return { ...fromJson<Layers>(workspace.fileOverrides), workspace: fromJson<Overrides>(workspace.overrides) };
}

export const settingsOf = (workspace: Workspace): Settings => resolveSettings(layersOf(workspace));

export function checkRunOverrides(given: Record<string, unknown>): Overrides {
  const overrides: Overrides = {};
  for (const [key, value] of Object.entries(given)) {
    const checked = checkSetting(key, value, "other");
    if (!checked.ok) throw new ServiceError("invalid", checked.message);
    Object.assign(overrides, checked.value);
  }
  return overrides;
}
