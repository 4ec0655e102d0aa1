import { fileNameOf } from "../../../file-paths";
import type { CodeTest, TestFile } from "../../model";
import type { Anatomy } from "../model";
import type { Project, Source } from "../project";
import { Scope } from "./scope";
import { Tracer } from "./tracer";

/** A JavaScript file that checks things as it loads, and declares no test, read as one test. Null for any other. */
export function traceScript(project: Project, source: Source, { language, tests }: TestFile): Anatomy | null {
  const { text, steps } = source.module;
  if (language !== "javascript" || tests.length > 0 || !/\b(?:assert|should|expect)\b/.test(text)) return null;
  const tracer = new Tracer(project);
  const top = new Scope(source, null, steps);
  tracer.modules.set(source.path, top);
  tracer.run(steps, top);
  const { assertions, mocks, fixtures, calls, helpers, mayAssertUnseen } = tracer;
  if (assertions.length === 0) return null;
  const body = { start: 0, end: text.length };
  const test: CodeTest = {
    ...body,
    ...{ body, suite: [], title: fileNameOf(source.path), line: 1, fingerprint: "" },
    ...{ pattern: null, displayName: null, skip: null, focus: null, obstacle: null },
    ...{ isRepeated: false, isShared: false },
  };
  const traced = { assertions, mocks, fixtures, calls, helpers: [...helpers.values()], mayAssertUnseen };
  return { test, steps, attributes: [], rows: null, ...traced };
}
