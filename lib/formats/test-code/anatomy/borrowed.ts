import { bodyOfClass, dotted, lastNameOf } from "./build";
import { type Project, type Source, testTreeLanguageOf } from "./project";
import type { Term } from "./terms";
import { importedFile, importIn } from "./trace/lookup";

const STOPPING_MARK = /^(?:skip|skip_?if|skip_?unless|xfail|expectedFailure)$/i;

/** The classes and skip marks that a Python file imports from the test tree, by the names that it gives them. */
export function borrowedBy(project: Project, source: Source): Map<string, Term> {
  if (source.module.language !== "python") return new Map();
  return new Map(
    source.module.steps.flatMap((step): [string, Term][] => {
      if (step.kind !== "bind" || step.value?.kind !== "member") return [];
      const [from, { name }] = [importIn(step.value), step.value];
      const path = from && importedFile(project, source, from);
      const module = path && testTreeLanguageOf(path) ? project.moduleAt(path) : null;
      const definition = module?.steps.findLast((each) => each.kind === "bind" && dotted(each.targets[0]) === name);
      const value = definition?.kind === "bind" ? definition.value : null;
      return value && (bodyOfClass(value) || STOPPING_MARK.test(lastNameOf(value)))
        ? [[dotted(step.targets[0]), value]]
        : [];
    }),
  );
}
