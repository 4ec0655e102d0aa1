import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "yaml";
import { type Benchmark, type Cost, growth } from "../benchmark";
import { measureCommand } from "../command";
import { createRepository } from "../workloads/suite-repositories";
import { planWorkload } from "../workloads/task-plan";

const TASKS = 500;
const LIMIT_MS = 1000;
const TENTH_AND_LIMIT = [200, 2000];
const FORMATS = { YAML: (yaml: string) => yaml, JSON: (yaml: string) => JSON.stringify(parse(yaml), null, 2) };

async function costOf(scratch: string, tasks: number, format: keyof typeof FORMATS, runs: number): Promise<Cost> {
  const { files, yaml, spec, misses } = planWorkload(tasks);
  const stem = join(scratch, `${tasks}-${format}`);
  await createRepository(`${stem}.git`, [Object.entries(files)]);
  await writeFile(`${stem}.md`, spec);
  await writeFile(`${stem}.plan`, FORMATS[format](yaml));
  const args = ["gates", `${stem}.plan`, "--repo", `${stem}.git`, "--rev", "main", "--spec", `${stem}.md`];
  const { document, ...cost } = await measureCommand<{ misses: unknown[] }>(args, runs);
  const found = document.misses.length;
  if (found !== misses) throw new Error(`It found ${found} misses, where there are ${misses}.`);
  return cost;
}

export const gatesBenchmark: Benchmark = {
  name: "gates",
  method: [
    "Measured: the whole `winnow gates --json` process, on a bare repository of 4,600 files. Each task declares two files and a glob,",
    "and has a requirement with a quotation. A fifth name an existing test, and ten mistype a path. Baseline: one second.",
    "Ten times that is over the limit of 2,000 tasks, so growth is measured from a tenth of the limit to all of it.",
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    for (const format of ["YAML", "JSON"] as const) {
      const { ms } = await costOf(scratch, TASKS, format, runs);
      yield { label: `${TASKS} tasks in ${format}`, unit: "ms", measured: ms, baseline: LIMIT_MS, target: 1 };
    }
    const costs: Cost[] = [];
    for (const tasks of scales.length > 1 ? TENTH_AND_LIMIT : [])
      costs.push(await costOf(scratch, tasks, "YAML", runs));
    yield* growth(costs, "at 2,000 tasks / 200");
  },
};
