import { inspect } from "node:util";
import { TOO_SLOW } from "@/lib/adapters/test-parser";
import { inflate, mutate, randomFor } from "./damage";
import type { Reader } from "./readers";

export interface Campaign {
  seed: string;
  /** For each reader. */
  cases: number;
  /** Characters added to a large case. */
  size: number;
  /** Of each this many cases, the last is large. */
  largeEvery: number;
}

export function inputOf({ name, sample }: Reader, index: number, { seed, size, largeEvery }: Campaign): string {
  const random = randomFor(`${seed} ${name} ${index}`);
  if (index % largeEvery !== largeEvery - 1) return mutate(sample, random);
  // Most patterns backtrack only where they fail to match, so half of these also have a slip.
  return inflate(random(2) ? sample : mutate(sample, random), random, size);
}

/** A runtime's own words, which tell a user nothing. */
const UNCLEAR = /call stack|Cannot (?:read|convert)|is not (?:a function|iterable)|Invalid (?:string|array) length/;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Null if the reader gave a result or a clear refusal, within the budget or by a time limit of its own. */
export async function faultOf(reader: Reader, input: string, budgetMs = Infinity): Promise<string | null> {
  const start = cpuMs();
  try {
    const { problems, fault } = Object(await reader.read(input));
    const complaint = JSON.stringify(problems ?? fault ?? "");
    if (UNCLEAR.test(complaint)) return `is unclear: ${complaint.slice(0, 200)}`;
    if (complaint.includes(TOO_SLOW)) return null;
  } catch (error) {
    const isRefusal = reader.refusal && error instanceof reader.refusal && !UNCLEAR.test(error.message);
    if (!isRefusal) return `throws ${inspect(error).split("\n", 3).join("").replace(/\s+/g, " ").slice(0, 400)}`;
  }
  const spent = Math.round(cpuMs() - start);
  return spent > budgetMs ? `takes ${spent} ms of CPU for ${input.length} characters` : null;
}
