import type { KillMatrix } from "@/lib/engines/proof/kills";
import { readKillMatrix } from "@/lib/engines/proof/matrix";
import { plural, printable } from "@/lib/formats/text";
import { type Cover, smallestCover } from "@/lib/services/proof/smallest-cover";
import { readInput } from "../input";
import { printResult } from "../output";

interface MinimizeOptions {
  mutation: string;
  timeLimit: number;
  json?: boolean;
}

function toDocument({ tests, mutants, isFirstKillerOnly }: KillMatrix, { keep, isOptimal, gap }: Cover) {
  const kept = new Set(keep);
  const kills = mutants.filter(({ killers }) => killers.length > 0);
  return {
    keep: tests.filter((_, index) => kept.has(index)).map(({ id }) => id),
    tests: tests.length,
    kills_before: kills.length,
    kills_after: kills.filter(({ killers }) => killers.some((test) => kept.has(test))).length,
    kills_unnamed: mutants.filter(({ isKilled }) => isKilled).length - kills.length,
    optimal: isOptimal,
    gap,
    first_killer_only: isFirstKillerOnly,
  };
}

function toLines(matrix: KillMatrix, cover: Cover): string[] {
  const { tests, kills_before: kills, kills_unnamed: unnamed } = toDocument(matrix, cover);
  if (kills === 0) return ["The report names no test that kills a mutant, so it says nothing of which to keep."];
  const kept = cover.keep.flatMap((index) => matrix.tests[index] ?? []);
  const caveats = [
    !cover.isOptimal &&
      `The smallest set may have up to ${plural(cover.gap, "test")} fewer. A longer --time-limit may prove or improve this one.`,
    unnamed > 0 && `${plural(unnamed, "more kill")}, such as time-outs, name no test, and may be lost.`,
    matrix.isFirstKillerOnly &&
      "The report names only the first killer of each mutant. A smaller set may do, and a test that is not listed may kill many. Run the tool again with every killer recorded: disableBail, in Stryker.",
  ];
  const isProven = cover.isOptimal && !matrix.isFirstKillerOnly;
  return [
    ...kept.map(({ file, name }) => `  ${printable([file, name].filter(Boolean).join(" › "))}`),
    `${plural(kills, "kill")} kept by ${kept.length.toLocaleString("en")} of ${plural(tests, "test")}.${isProven ? " No smaller set keeps them all." : ""}`,
    ...caveats.filter((caveat) => caveat !== false),
  ];
}

export async function minimize(options: MinimizeOptions): Promise<void> {
  const matrix = await readInput(options.mutation, readKillMatrix);
  const rows = matrix.mutants.map(({ killers }) => killers);
  const cover = await smallestCover({ rows, timeLimitMs: options.timeLimit * 1000 });
  printResult(options, toDocument(matrix, cover), () => toLines(matrix, cover));
}
