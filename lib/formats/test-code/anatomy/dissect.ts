import type { TestFile } from "../model";
import { borrowedBy } from "./borrowed";
import { dotted } from "./build";
import type { Module } from "./lower";
import type { DissectedFile, Routine } from "./model";
import { companionsOf, type Project, type Source, submoduleOf } from "./project";
import type { Step } from "./terms";
import { routineOf } from "./trace/follow";
import { importedFile, importIn } from "./trace/lookup";
import { remembered } from "./trace/scope";
import { traceScript } from "./trace/script";
import type { TracedTest } from "./trace/test";
import { walkTerms } from "./walk";

const sourcesIn = remembered(({ steps, language }: Module): string[] => {
  const sources = new Set<string>();
  walkTerms(steps, (term) => {
    const from = importIn(term);
    if (from === null) return;
    sources.add(from);
    if (term.kind === "member" && language === "python") sources.add(submoduleOf(from, term.name));
  });
  return [...sources];
});

const importsOf = (project: Project, source: Source): string[] =>
  sourcesIn(source.module).flatMap((from) => importedFile(project, source, from) ?? []);

/** The files that tracing is likely to need, so that they can be read together. */
export const neighboursOf = (project: Project, source: Source): string[] => [
  ...importsOf(project, source),
  ...companionsOf(project, source),
];

function routinesOf(source: Source, { tests }: TestFile): Routine[] {
  const routines: Routine[] = [];
  const bodyStarts = new Set(tests.map(({ body }) => body.start));
  const visit = (step: Step): void => {
    if (step.kind === "bind" && step.value?.kind === "function" && !bodyStarts.has(step.value.head?.body.start ?? -1))
      routines.push(routineOf(source, step.value, dotted(step.targets[0]), "helper"));
  };
  walkTerms(
    source.module.steps,
    (term) => term.kind !== "function" || !bodyStarts.has(term.head?.body.start ?? -1),
    visit,
  );
  return routines;
}

export function dissectFile(
  project: Project,
  source: Source,
  model: TestFile,
  traced: TracedTest[],
): Pick<DissectedFile, "steps" | "comments" | "tests" | "script" | "routines" | "uses" | "borrowed"> {
  const uses = new Set([...importsOf(project, source), ...traced.flatMap(({ visited }) => visited)]);
  uses.delete(source.path);
  const { steps, comments } = source.module;
  return {
    steps,
    comments,
    tests: traced.map(({ anatomy }) => anatomy),
    script: traceScript(project, source, model),
    routines: routinesOf(source, model),
    uses: [...uses],
    borrowed: borrowedBy(project, source),
  };
}
