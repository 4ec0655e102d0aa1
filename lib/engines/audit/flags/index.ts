import { isCritical, type Priority } from "@/lib/formats/compozy/task";
import { compareText } from "@/lib/formats/text";
import type { Change, Rule, RuleContext } from "./change";
import { deleted } from "./deleted";
import { disabled } from "./disabled";
import { expectedOutput } from "./expected-output";
import type { Finding } from "./finding";
import { fingerprinter } from "./fingerprint";
import { mocked } from "./mocked";
import { type PrioritySettings, prioritiesBy } from "./priority";
import { withItsCause } from "./quotes";
import { relaxedChecks } from "./relaxed-checks";
import { weakened } from "./weakened";

/** RF-5 and RF-6 need tasks, so they are the judge's. */
const RULES: Rule[] = [disabled, weakened, mocked, expectedOutput, relaxedChecks, deleted];

export function findFlags(change: Change, context: RuleContext, settings: PrioritySettings = {}): Finding[] {
  const [priorityOf, fingerprintOf] = [prioritiesBy(settings), fingerprinter()];
  const oldPaths = new Map(change.files.map(({ oldPath, newPath }) => [newPath, oldPath]));
  return RULES.flatMap(({ flag, find }) =>
    find(change, context).map((sighting) => ({ flag, sighting: withItsCause(sighting, change.files) })),
  )
    .sort((a, b) => compareText(a.sighting.file, b.sighting.file) || a.sighting.line - b.sighting.line)
    .map(({ flag, sighting: { files, ...sighting } }) => {
      // Moving a file does not lower its priority.
      const priority = (files ?? [sighting.file])
        .flatMap((file) => [file, oldPaths.get(file) ?? file])
        .map(priorityOf)
        .sort()[0] as Priority;
      return {
        flag,
        ...sighting,
        verdict: sighting.verdict ?? (isCritical(priority) ? "FAIL" : "PARTIAL"),
        tags: sighting.tags ?? [],
        priority,
        followsPriority: sighting.verdict === undefined,
        fingerprint: fingerprintOf(flag, sighting),
      };
    });
}
