import { childAt, type Entry, entryOf } from "@/lib/formats/settings/entry";
import { readTomlEntries } from "@/lib/formats/settings/toml";
import { unique } from "../collections";

/** What pip is asked for, of all that a `pyproject.toml` offers. */
export interface PythonPackages {
  extras: string[];
  groups: string[];
  requirements: string[];
}

const FOR_TESTS = /^(?:tests?|testing)$/;
const FOR_DOCS = /^doc(?:s|umentation)?$/;
/** They write documentation, make releases or serve a person at a terminal, and they are most of an install's weight. */
const NOT_FOR_CHECKS =
  /^(?:sphinx.*|furo|mkdocs.*|myst.parser|pdoc|towncrier|build|twine|hatch|flit|bump.*version|pre.commit.*|tox.*|nox|ipython|ipdb|jupyter.*)$/;

const nameOf = (requirement: string): string => /^[\w.-]*/.exec(requirement)?.[0].toLowerCase() ?? "";

/** A group may include others. */
function requirementsOf(table: Entry | undefined, set: string, above: string[] = []): string[] {
  if (above.includes(set) || FOR_DOCS.test(set) || FOR_TESTS.test(set)) return [];
  return (childAt(table, set)?.children ?? []).flatMap(
    (item) => item.value ?? requirementsOf(table, childAt(item, "include-group")?.value ?? "", [...above, set]),
  );
}

/** The sets for tests, whole, and what a check could need of `dev`. */
export function pythonPackagesOf(pyproject: string, isUsed: (tool: string) => boolean): PythonPackages {
  const read = readTomlEntries(pyproject);
  const root = entryOf("", 1, read.ok ? read.value : []);
  const [extras, groups] = [childAt(root, "project.optional-dependencies"), childAt(root, "dependency-groups")];
  const forTests = (table?: Entry): string[] =>
    (table?.children ?? []).map(({ key }) => key).filter((key) => FOR_TESTS.test(key));
  const isWanted = (name: string): boolean => /^\w/.test(name) && (isUsed(name) || !NOT_FOR_CHECKS.test(name));
  const forDevelopment = [extras, groups].flatMap((table) => requirementsOf(table, "dev"));
  return {
    extras: forTests(extras),
    groups: forTests(groups),
    requirements: unique(forDevelopment.filter((requirement) => isWanted(nameOf(requirement)))),
  };
}
