/** Of data from JSON or YAML. Far deeper data overflows the stack of whatever checks, prints or stores it. */
export const DEEPEST = 50;
export const TOO_DEEP = `It is nested more than ${DEEPEST} levels deep.`;

export function isTooDeep(value: unknown, levelsLeft = DEEPEST): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  return levelsLeft === 0 || Object.values(value).some((each) => isTooDeep(each, levelsLeft - 1));
}
