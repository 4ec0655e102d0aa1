import { isSamePath } from "../names";
import type { Origin } from "../repeats";
import type { Outcome } from "../report";
import { each, type Fields, first, flag, list, number, object, text } from "../syntax/shape";
import { Tally } from "../tally";
import { durationOf } from "../values";
import { type JsonFormat, jsonFormat } from "./format";

const ORIGIN: Origin = { repeats: "namesakes" };
const ASSERTION = {
  ancestorTitles: list(text),
  title: text,
  fullName: text,
  status: text,
  duration: number,
  invocations: number,
  failureMessages: first(text),
  retryReasons: first(text),
};

/** Jest counts a test's invocations. Vitest keeps the messages of the attempts that failed. */
function outcomeOf({ status, invocations = 1, failureMessages, retryReasons }: Fields<typeof ASSERTION>): Outcome {
  const verdict = status?.toLowerCase();
  if (verdict !== "passed") return verdict === "failed" ? "failed" : "skipped";
  return invocations > 1 || (retryReasons ?? failureMessages) !== undefined ? "flaky" : "passed";
}

/** Vitest writes the same format. */
export function jestFormat(): JsonFormat {
  const tally = new Tally();
  let suite: string[] = [];
  // A file's name comes after its tests, so they wait for it.
  const assertions = list(
    object(ASSERTION, (it) => {
      const outcome = outcomeOf(it);
      tally.count(outcome);
      if (!isSamePath(suite, it.ancestorTitles ?? [])) suite = it.ancestorTitles ?? [];
      return {
        suite,
        title: it.title ?? it.fullName ?? "",
        outcome,
        durationMs: durationOf(it.duration),
        message: tally.messages.keep(it.failureMessages ?? it.retryReasons),
      };
    }),
  );
  const written = { name: text, status: text, message: text, startTime: number, assertionResults: assertions };
  // The names that a results processor is given, and often saves as they are.
  const processed = { testFilePath: text, failureMessage: text, testResults: assertions };
  const testFile = object({ ...written, ...processed }, (it) => {
    const file = it.name ?? it.testFilePath ?? "";
    const tests = it.assertionResults ?? it.testResults ?? [];
    tally.started(it.startTime);
    for (const test of tests) tally.add({ file, suite: test.suite, title: test.title, variant: "" }, test, ORIGIN);
    if ((it.status === "failed" || it.failureMessage) && !tests.some(({ outcome }) => outcome === "failed")) {
      tally.suiteError(file, (it.message ?? it.failureMessage ?? "").replace(/^.*Test suite failed to run.*/, ""));
    }
  });

  const members = { testResults: each(testFile), numTotalTests: number, success: flag, wasInterrupted: flag };
  return jsonFormat(members, ({ testResults, numTotalTests, success, wasInterrupted }) => {
    const { total, failed, suite_errors: errors } = tally.counts;
    if (!testResults || (total === 0 && (numTotalTests ?? success) === undefined)) return undefined;
    if (wasInterrupted) tally.breakRun("", "The run was interrupted.");
    else if (success === false && failed + errors === 0) tally.breakRun("", "The run failed, though no test did.");
    return tally.report("jest-json");
  });
}
