import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execaNode } from "execa";
import { parse } from "yaml";
import { packageRoot } from "@/lib/adapters/package-root";
import { type Benchmark, median } from "../benchmark";
import { createRepository } from "../workloads/suite-repositories";
import { planWorkload } from "../workloads/task-plan";

const TASKS = 500;
const LIMIT_MS = 1000;

export const gatesBenchmark: Benchmark = {
  name: "gates",
  method: [
    "Measured: the whole `winnow gates --json` process, on a bare repository of 4,600 files. Each task declares two files and a glob,",
    "and has a requirement with a quotation. A fifth name an existing test, and ten mistype a path. Baseline: one second.",
  ].join("\n"),

  async *run({ scratch, runs }) {
    const { files, yaml, spec, misses } = planWorkload(TASKS);
    const [gitDir, specFile] = [join(scratch, "code.git"), join(scratch, "spec.md")];
    await createRepository(gitDir, [Object.entries(files)]);
    await writeFile(specFile, spec);
    for (const [format, text] of Object.entries({ YAML: yaml, JSON: JSON.stringify(parse(yaml), null, 2) })) {
      const planFile = join(scratch, `plan.${format}`);
      await writeFile(planFile, text);
      const args = ["gates", planFile, "--repo", gitDir, "--rev", "main", "--spec", specFile, "--json"];
      const times: number[] = [];
      for (let run = 0; run < runs; run++) {
        const options = { nodeOptions: [], reject: false };
        const { stdout, durationMs } = await execaNode(join(packageRoot(), "dist/cli.js"), args, options);
        const found = JSON.parse(stdout).misses.length;
        if (found !== misses) throw new Error(`It found ${found} misses, where there are ${misses}.`);
        times.push(durationMs);
      }
      yield {
        label: `${TASKS} tasks in ${format}`,
        unit: "ms",
        measured: median(times),
        baseline: LIMIT_MS,
        target: 1,
      };
    }
  },
};
