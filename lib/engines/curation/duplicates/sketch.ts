import type { PlanTest } from "@/lib/formats/plan";

/** A URL's path, a query or form parameter, or a member of a JSON body, once quotes are gone. */
const LANDMARK = /:\/\/[\w.:-]+\/[\w./-]+|[?&]\w+=[\w.-]+| \w+=[\w.-]+(?=[^\s&]*&\w)|[{,]\s*\w+\s*:\s*[\w-]+/g;
const SPACE = 0x20;
const MAY_BE_ONE_OFF = /idempotency|nonce/i;

/**
 * A rough key that is much cheaper than tokenising. Tests with the same operation have the same sketch, so one whose
 * sketch is unique needs no closer look. Equal sketches prove nothing.
 */
export function sketchOf(test: PlanTest): number {
  const text = test.commands.join("\n").replace(/["'\\]/g, "");
  let sketch = 0;
  // A sum takes no account of order. Thirty bits stay a small integer, which is the quickest kind of number.
  for (const landmark of text.match(LANDMARK) ?? []) {
    if (!MAY_BE_ONE_OFF.test(landmark)) sketch = (sketch + hashOf(landmark)) & 0x3fffffff;
  }
  return sketch;
}

/** FNV-1a, leaving out white space and the opening mark, which depends on the landmark's position. */
function hashOf(landmark: string): number {
  let hash = 0x811c9dc5;
  for (let at = 1; at < landmark.length; at++) {
    const code = landmark.charCodeAt(at);
    if (code > SPACE) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}
