import type { Verdict } from "../entries";
import type { Origin } from "../repeats";
import type { Outcome } from "../report";
import { each, list, number, object, type Shape, text } from "../syntax/shape";
import { Tally } from "../tally";
import { durationOf } from "../values";
import { type JsonFormat, jsonFormat } from "./format";

interface Suite {
  title?: string;
  specs?: { title?: string; line?: number; tests?: (Verdict & { project: string })[] }[];
  suites?: Suite[];
}

/** Titles are unique in a file, so only `repeatEach` repeats one. */
const ORIGIN: Origin = { repeats: "attempts" };
const OUTCOMES = new Map<unknown, Outcome>([
  ["expected", "passed"],
  ["flaky", "flaky"],
  ["skipped", "skipped"],
]);

export function playwrightFormat(): JsonFormat {
  const tally = new Tally();
  let wasInterrupted = false;
  const error = object({ message: text, stack: text, value: text }, (it) =>
    it.message && !it.stack?.includes(it.message.slice(0, 1000)) ? it.message : (it.stack ?? it.value ?? ""),
  );
  const attempt = object({ status: text, duration: number, startTime: text, error }, (it) => {
    tally.started(it.startTime);
    wasInterrupted ||= it.status === "interrupted";
    return it;
  });
  const test = object({ status: text, projectName: text, results: list(attempt) }, (it) => {
    const outcome = OUTCOMES.get(it.status) ?? "failed";
    const failure = outcome === "failed" || outcome === "flaky" ? it.results?.find(({ error }) => error) : undefined;
    tally.count(outcome);
    return {
      project: it.projectName ?? "",
      outcome,
      durationMs: durationOf(it.results?.at(-1)?.duration),
      message: tally.messages.keep(failure?.error),
    };
  });
  const suiteMembers = {
    title: text,
    specs: list(object({ title: text, line: number, tests: list(test) })),
    suites: { array: () => nested.array?.() } as Shape<Suite[]>,
  };
  const nested: Shape<Suite[]> = list(object(suiteMembers));

  function addSuite({ specs = [], suites = [] }: Suite, file: string, suite: string[]): void {
    for (const { title = "", line, tests = [] } of specs) {
      for (const it of tests) tally.add({ file, suite, title, variant: it.project }, it, ORIGIN, `${line}`);
    }
    for (const inner of suites) addSuite(inner, file, [...suite, inner.title ?? ""]);
  }

  const members = {
    config: object({}),
    // The outermost suites are files.
    suites: each(object(suiteMembers, (it) => addSuite(it, it.title ?? "", []))),
    errors: each(object({ message: text, value: text }, (it) => tally.suiteError("", it.message ?? it.value ?? ""))),
  };
  return jsonFormat(members, ({ config, suites }) => {
    if (!suites || (!config && tally.counts.total === 0)) return undefined;
    if (wasInterrupted) tally.breakRun("", "The run was interrupted.");
    return tally.report("playwright-json");
  });
}
