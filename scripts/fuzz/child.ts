import { writeSync } from "node:fs";
import { type Campaign, faultOf, inputOf } from "./cases";
import { READERS } from "./readers";

/** Written before each case, so that the parent knows which one hung or ran out of memory, and again if it has a fault. */
export interface Progress {
  name: string;
  index: number;
  fault?: string;
}

/** Linear work stays well under this, even before it is optimised. */
const budgetMs = ({ length }: string): number => 300 + length / 50;
/** Code is parsed more than once, and each of its tests is traced. */
const weightOf = (name: string): number => (/\.(?:ts|py|go|java)$/.test(name) ? 3 : 1);
const tell = (progress: Progress): void => void writeSync(1, `${JSON.stringify(progress)}\n`);

const { names, from, campaign }: { names: string[]; from: number; campaign: Campaign } = JSON.parse(
  process.argv[2] ?? "",
);

for (const reader of READERS.filter(({ name }) => names.includes(name))) {
  const { name } = reader;
  // Loading a grammar or compiling a schema is no case's fault.
  await faultOf(reader, reader.sample);
  for (let index = name === names[0] ? from : 0; index < campaign.cases; index++) {
    const input = inputOf(reader, index, campaign);
    tell({ name, index });
    const fault = await faultOf(reader, input, budgetMs(input) * weightOf(name));
    if (fault) tell({ name, index, fault });
  }
}
