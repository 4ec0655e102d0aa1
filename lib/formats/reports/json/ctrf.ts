import { plural } from "../../text";
import { joinMessage } from "../messages";
import { splitParameters, tidyPath } from "../names";
import type { Origin } from "../repeats";
import type { Outcome, TestName } from "../report";
import { each, type Fields, flag, list, number, object, type Shape, text } from "../syntax/shape";
import { Tally } from "../tally";
import { durationOf } from "../values";
import { type JsonFormat, jsonFormat } from "./format";

const ORIGIN: Origin = { repeats: "unknown" };
/** A list in the schema, and one string in its earlier drafts. */
const suitePath: Shape<string[]> = { ...list(text), scalar: (value) => String(value).split(" > ") };
const ATTEMPT = { status: text, message: text, trace: text };
const TEST = {
  ...ATTEMPT,
  name: text,
  suite: suitePath,
  filePath: text,
  filepath: text,
  line: number,
  browser: text,
  device: text,
  duration: number,
  flaky: flag,
  retries: number,
  retryAttempts: list(object(ATTEMPT)),
};
type Test = Fields<typeof TEST>;

const failedAttempt = (test: Test) => test.retryAttempts?.find(({ status }) => status === "failed");

function outcomeOf(test: Test): Outcome | "other" {
  const status = test.status?.toLowerCase();
  if (status === "passed") return test.flaky || test.retries || failedAttempt(test) ? "flaky" : "passed";
  if (status === "skipped" || status === "pending") return "skipped";
  return status === "failed" ? "failed" : "other";
}

/** Reporters put the project and the file into the suite's path, and that path into the name. */
function nameOf({ name = "", suite: path = [], filePath, filepath, browser, device }: Test): TestName {
  const file = tidyPath(filePath ?? filepath ?? "");
  const fileAt = path.findIndex((part) => /\.\w+$/.test(part) && `/${file}`.endsWith(`/${tidyPath(part)}`));
  const suite = path.slice(fileAt + 1);
  const prefix = [" ", " > ", " › "].map((joint) => suite.join(joint) + joint).findLast((it) => name.startsWith(it));
  const { title, variant } = splitParameters(name.slice(prefix?.length));
  const project = path.slice(0, Math.max(fileAt, 0)).join(" ") || browser?.replace(/ v?\d[\d.]*$/, "");
  return { file, suite, title, variant: [variant, project, device].filter(Boolean).join(" ") };
}

export function ctrfFormat(): JsonFormat {
  const tally = new Tally();
  let others = 0;
  const test = object(TEST, (it) => {
    const outcome = outcomeOf(it);
    tally.count(outcome);
    if (outcome === "other") others++;
    const failure = outcome === "failed" ? it : outcome === "flaky" ? (failedAttempt(it) ?? it) : {};
    const message = tally.messages.keep(joinMessage(failure.message, failure.trace));
    const durationMs = durationOf(it.duration);
    const verdict = { outcome: outcome === "other" ? "skipped" : outcome, durationMs, message };
    tally.add(nameOf(it), verdict, ORIGIN, `${it.name}${it.line}`);
  });

  const members = { results: object({ tests: each(test), summary: object({ start: number }) }) };
  return jsonFormat(members, ({ results }) => {
    if (!results?.tests) return undefined;
    tally.started(results.summary?.start);
    if (others > 0) tally.notes.push(`Took ${plural(others, "entry", "entries")} with another status as skipped.`);
    return tally.report("ctrf");
  });
}
