import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parse, stringify } from "yaml";
import { logPath, planPath, registryPath, specPath } from "@/lib/formats/paths";
import { featureFiles } from "./feature-files";

const restyled = (file: string): string => file.replace(/(?<=^---\n).*?\n(?=---\n)/s, (yaml) => stringify(parse(yaml)));

/** Both repositories' files in one folder, with the YAML as its library writes it. */
export async function writeSuite(folder: string, plans: number): Promise<void> {
  for (let index = 0; index < plans; index++) {
    const { id, plan, spec, registry, log } = featureFiles(index);
    const files = {
      [planPath(id)]: restyled(plan),
      [specPath(id)]: spec,
      [registryPath(id)]: restyled(registry),
      [logPath(id)]: log,
    };
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text);
    }
  }
}
