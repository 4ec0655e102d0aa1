import { suiteTest } from "@/lib/engines/curation/finding";
import { traceTest } from "@/lib/engines/curation/tracing";
import { warningsOfTrace } from "@/lib/engines/restore/warnings";
import { compareSuites, identityKey, planRefOf, type TestIdentity } from "@/lib/engines/review/test-change";
import { type Plan, type PlanTest, readPlan } from "@/lib/formats/plan";
import { entryText, restorePlanTest } from "@/lib/formats/plan-restore";
import { type CodeTest, contains, findTest } from "@/lib/formats/test-code/model";
import { type Restoration, restoreTest } from "@/lib/formats/test-code/restore";
import { encodeText } from "@/lib/formats/text";
import { type CodeFile, readCodeFile, removeWholeTests, sourceOf, writtenIn } from "../proposals/test-files";
import { type Commits, snapshotAt } from "../scan/commit-snapshot";

interface RestoringEdit {
  source: string | null;
  /** The file with the test back in it, or why that cannot be. */
  result: Buffer | string;
  warnings: string[];
}

/** Both versions of the file are known to be readable, and only the former has the test. */
type Restore = (
  test: TestIdentity,
  current: Buffer | undefined,
  former: Buffer,
  commits: Commits,
) => Promise<RestoringEdit>;

function planOf(bytes: Buffer): Plan {
  const plan = readPlan(bytes);
  if (!plan.ok) throw new Error("A plan that was read a moment ago cannot be read.");
  return plan.value;
}

export const restoreInPlan: Restore = async (test, current, formerBytes, commits) => {
  const { feature, testId } = planRefOf(test);
  const former = planOf(formerBytes);
  const edit = restorePlanTest(current ? planOf(current) : null, former, testId);
  const entry = former.tests.find(({ test_id }) => test_id === testId) as PlanTest;
  const { features } = await snapshotAt(commits);
  return {
    source: entryText(former, testId),
    result: edit.ok ? encodeText(edit.source) : edit.cause,
    warnings: warningsOfTrace(traceTest(suiteTest(feature, entry), (id) => features.get(id))),
  };
};

/** A file that is gone comes back without its other tests. */
function aloneIn(file: CodeFile, test: CodeTest): Restoration {
  const removal = removeWholeTests(
    file,
    file.model.tests.filter((other) => !contains(other, test) && !contains(test, other)),
  );
  return removal.ok
    ? removal
    : { ok: false, reason: "Its file is gone, and cannot come back without its other tests." };
}

export const restoreInCode: Restore = async (test, currentBytes, formerBytes) => {
  const refuse = (result: string): RestoringEdit => ({ source: null, result, warnings: [] });
  const former = await readCodeFile(test.file, formerBytes);
  const current = currentBytes && (await readCodeFile(test.file, currentBytes));
  if (typeof former === "string") return refuse(former);
  if (typeof current === "string") return refuse(current);
  const old = findTest(former.model, test);
  if (!old) return refuse("two tests of its file had that name");

  const warnings = old.skip ? [`It was skipped (${old.skip.marker}) when it was removed, and comes back so.`] : [];
  const found = { source: sourceOf(former.text, old), warnings };
  const edit = current
    ? restoreTest(current.text, current.model, former.text, former.model, old)
    : aloneIn(former, old);
  if (!edit.ok) return { ...found, result: edit.reason };

  const result = encodeText({ ...(current ?? former), text: edit.text });
  const reread = await readCodeFile(test.file, result);
  if (typeof reread === "string") return { ...found, result: "its file would no longer parse" };
  const { left, arrived } = compareSuites(
    current ? writtenIn(test.file, current.model) : [],
    writtenIn(test.file, reread.model),
  );
  const isAsMeant = left.length === 0 && arrived.map(identityKey).includes(identityKey(test));
  return { ...found, result: isAsMeant ? result : "it would land in another suite, or displace another test" };
};
