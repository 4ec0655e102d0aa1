import { oneLine, shorten } from "@/lib/formats/text";

const LONGEST_PART = 400;

/** For an agent command that drew no lesson itself. */
export const lessonFrom = (failure: string, repair: string): string =>
  `A test failed: ${shorten(oneLine(failure), LONGEST_PART)} The repair: ${shorten(oneLine(repair), LONGEST_PART)}`;

/**
 * Of gotchas in the order of their recording, those past the limit: the least used, and of equals the oldest. The one
 * that has just come in has had no chance to be used, so it goes last.
 */
export function surplusOf<Gotcha extends { id: string; uses: number }>(
  gotchas: Gotcha[],
  most: number,
  newcomer: string,
): Gotcha[] {
  const worthOf = ({ id, uses }: Gotcha): number => (id === newcomer ? Number.MAX_SAFE_INTEGER : uses);
  return gotchas.toSorted((a, b) => worthOf(a) - worthOf(b)).slice(0, Math.max(0, gotchas.length - most));
}
