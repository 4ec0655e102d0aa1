import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Benchmark } from "../benchmark";
import { measureCommand } from "../command";
import { createChange } from "../workloads/changed-tests";
import { writeJunitFiles } from "../workloads/junit-files";
import { killRows, mutationReport } from "../workloads/kill-matrix";
import { writeSuite } from "../workloads/suite-folder";
import { createRepository } from "../workloads/suite-repositories";
import { planWorkload } from "../workloads/task-plan";

const LIMIT_MS = 500;

async function smallCommands(scratch: string): Promise<string[][]> {
  const at = (name: string): string => join(scratch, name);
  await writeSuite(at("suite"), 1);
  const { base, head } = await createChange(at("change.git"), 1);
  const { files, yaml, spec } = planWorkload(5);
  await createRepository(at("code.git"), [Object.entries(files)]);
  await writeFile(at("plan.yaml"), yaml);
  await writeFile(at("spec.md"), spec);
  await writeFile(at("mutation.json"), mutationReport(25, killRows(25, 250, 0)));
  return [
    ["scan", "--specs", at("suite"), "--orchestration", at("suite")],
    ["redflags", "--repo", at("change.git"), "--base", base, "--head", head],
    ["harness", "--repo", at("change.git"), "--rev", head, "."],
    ["gates", at("plan.yaml"), "--repo", at("code.git"), "--rev", "main", "--spec", at("spec.md")],
    ["minimize", "--mutation", at("mutation.json")],
    ["results", "inspect", ...(await writeJunitFiles(at("reports"), 10, 10))],
    ["config", "list", "--repo", at("suite")],
  ];
}

export const commandsBenchmark: Benchmark = {
  name: "commands",
  method: "Measured: the whole process of a command that only reads, on one small file. Baseline: half a second.",

  async *run({ scratch, runs }) {
    for (const args of await smallCommands(scratch)) {
      const { ms } = await measureCommand(args, runs);
      yield { label: `winnow ${args[0]}`, unit: "ms", measured: ms, baseline: LIMIT_MS, target: 1 };
    }
  },
};
