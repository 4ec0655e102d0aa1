import { argumentsIn, bodyOfClass, dotted } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Step, StepOf, Term } from "@/lib/formats/test-code/anatomy/terms";
import { attributesOf } from "@/lib/formats/test-code/anatomy/trace/fixtures";
import { subtermsOf } from "@/lib/formats/test-code/anatomy/walk";
import { lineAt } from "@/lib/formats/text";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { linesAt } from "./sighting";
import { constantsOf, resolved } from "./truth";

const MOST_ANCESTORS = 8;

const bindingsIn = (steps: Step[] = []): Map<string, StepOf<"bind">> =>
  new Map(steps.flatMap((step) => (step.kind === "bind" ? [[dotted(step.targets[0]), step] as const] : [])));
const membersOf = (type: Term | null | undefined): Map<string, StepOf<"bind">> => bindingsIn(bodyOfClass(type)?.steps);

/** `None`, or a function that does nothing. One with a decorator is judged by that. */
const isBlank = (value: Term | null): boolean =>
  value?.kind === "literal" ||
  (value?.kind === "function" &&
    attributesOf(value).length === 0 &&
    value.steps.every(
      (step) =>
        (step.kind === "do" && step.term.kind === "other" && step.term.parts.length === 0) ||
        (step.kind === "leave" && step.how === "return" && (!step.value || step.value.kind === "literal")),
    ));

function inherited(type: Term, name: string, file: DissectedFile, depth = 0): Term | null | undefined {
  const [bases] = argumentsIn(type);
  if (!bases || !bodyOfClass(type) || depth > MOST_ANCESTORS) return undefined;
  return subtermsOf(bases)
    .map((base) => resolved(base, constantsOf(file)))
    .map((base) => membersOf(base).get(name)?.value ?? inherited(base, name, file, depth + 1))
    .find(Boolean);
}

/** Tests that a Python class used to inherit, and now hides behind a blank of the same name. */
export function findOverridden({ files, before, after }: Change): Sighting[] {
  return after.flatMap((file) => {
    if (file.model.language !== "python") return [];
    const oldPath = files.find(({ newPath }) => newPath === file.path)?.oldPath;
    const olds = bindingsIn(before.find(({ path }) => path === oldPath)?.steps);
    return [...bindingsIn(file.steps)].flatMap(([suite, { value: type }]) => {
      const old = olds.get(suite)?.value;
      if (!type || !bodyOfClass(old)) return [];
      const known = membersOf(old);
      return [...membersOf(type)].flatMap(([test, step]): Sighting | [] => {
        if (!test.startsWith("test") || known.has(test) || !isBlank(step.value)) return [];
        const hidden = inherited(type, test, file);
        if (hidden?.kind !== "function" || isBlank(hidden)) return [];
        return {
          ...{ file: file.path, line: lineAt(file.text, step.start), test, suite: [suite] },
          message: "The inherited test is overridden by one that does nothing.",
          before: "",
          after: linesAt(file.text, step),
          verdict: "FAIL",
        };
      });
    });
  });
}
