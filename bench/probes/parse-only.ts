import { parse } from "yaml";
import { folderSource } from "@/lib/adapters/files/folder";
import type { FileSource } from "@/lib/adapters/files/source";
import { commitSource } from "@/lib/adapters/git/commit-source";
import { EVENTS_FOLDER, PLANS_FOLDER, REGISTRIES_FOLDER } from "@/lib/formats/paths";
import type { SuiteRepositories } from "../workloads/suite-repositories";

async function textsIn(source: FileSource, folder: string): Promise<string[]> {
  const texts: string[] = [];
  await source.read(await source.list([folder]), (_entry, content) => texts.push(content.toString()));
  return texts;
}

const input: SuiteRepositories | { folder: string } = JSON.parse(process.argv[2] ?? "");
const sourceOf = (role: "specs" | "orchestration"): FileSource =>
  "folder" in input ? folderSource(input.folder) : commitSource({ gitDir: input[role], commit: input.states[0][role] });
const plans = await textsIn(sourceOf("specs"), PLANS_FOLDER);
const registries = await textsIn(sourceOf("orchestration"), REGISTRIES_FOLDER);
const logs = await textsIn(sourceOf("orchestration"), EVENTS_FOLDER);

const started = performance.now();
for (const text of [...plans, ...registries]) parse(text.slice("---\n".length, text.indexOf("\n---\n")));
for (const text of logs) for (const line of text.split("\n")) if (line !== "") JSON.parse(line);
console.log(performance.now() - started);
