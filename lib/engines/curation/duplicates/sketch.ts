import type { PlanTest } from "@/lib/formats/plan";

/** A URL's path, a query parameter, or a member of a JSON body, once quotes are gone. */
const LANDMARK = /:\/\/[\w.:-]+\/[\w./-]+|[?&]\w+=[\w.-]+|[{,]\s*\w+\s*:\s*[\w-]+/g;
const MAY_BE_ONE_OFF = /idempotency|nonce/i;

/**
 * A rough key that is much cheaper than tokenising. Tests with the same operation have the same sketch, so one whose
 * sketch is unique needs no closer look. Equal sketches prove nothing.
 */
export function sketchOf(test: PlanTest): string {
  const text = test.commands.join("\n").replace(/["'\\]/g, "");
  return (text.match(LANDMARK) ?? [])
    .filter((landmark) => !MAY_BE_ONE_OFF.test(landmark))
    .map((landmark) => landmark.slice(1).replace(/\s/g, ""))
    .sort()
    .join(" ");
}
