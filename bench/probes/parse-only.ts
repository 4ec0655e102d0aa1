import { parse } from "yaml";
import { commitSource } from "@/lib/adapters/git/commit-source";
import { EVENTS_FOLDER, PLANS_FOLDER, REGISTRIES_FOLDER } from "@/lib/formats/paths";
import type { SuiteRepositories } from "../workloads/suite-repositories";

async function textsIn(gitDir: string, commit: string, folder: string): Promise<string[]> {
  const source = commitSource({ gitDir, commit });
  const texts: string[] = [];
  await source.read(await source.list([folder]), (_entry, content) => texts.push(content.toString()));
  return texts;
}

const { specs, orchestration, states }: SuiteRepositories = JSON.parse(process.argv[2] ?? "");
const [first] = states;
const plans = await textsIn(specs, first.specs, PLANS_FOLDER);
const registries = await textsIn(orchestration, first.orchestration, REGISTRIES_FOLDER);
const logs = await textsIn(orchestration, first.orchestration, EVENTS_FOLDER);

const started = performance.now();
for (const text of [...plans, ...registries]) parse(text.slice("---\n".length, text.indexOf("\n---\n")));
for (const text of logs) for (const line of text.split("\n")) if (line !== "") JSON.parse(line);
console.log(performance.now() - started);
