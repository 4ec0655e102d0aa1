import picomatch from "picomatch";
import { PRIORITIES, type Priority } from "@/lib/formats/compozy/task";
import type { Overrides } from "@/lib/formats/config";

export type PrioritySettings = Pick<Overrides, `audit_${Lowercase<Priority>}_paths`>;

export const priorityKeysOf = (overrides: Overrides): PrioritySettings =>
  Object.fromEntries(Object.entries(overrides).filter(([key]) => /^audit_p\d_paths$/.test(key)));

/** A comma inside braces belongs to its glob. A folder stands for all that it holds. */
const globsIn = (setting = ""): string[] =>
  (setting.match(/(?:\{[^}]*\}|[^,\n])+/g) ?? [])
    .map((glob) => glob.trim().replace(/^\.?\/|\/$/g, ""))
    .flatMap((glob) => (glob ? [glob, `${glob}/**`] : []));

/** The highest priority whose globs match a path. */
export function prioritiesBy(settings: PrioritySettings): (path: string) => Priority {
  const matchers = PRIORITIES.map((priority) => {
    const globs = globsIn(settings[`audit_${priority.toLowerCase() as Lowercase<Priority>}_paths`]);
    return { priority, matches: picomatch(globs, { dot: true }) };
  });
  return (path) => matchers.find(({ matches }) => matches(path))?.priority ?? "P1";
}
