import { folderPrefixOf } from "../../../file-paths";
import { afterLast } from "../../../text";
import * as build from "../build";
import type { Mock } from "../model";
import { companionsOf, fileOfImport, goNamesIn, type Project, type Source, testTreeLanguageOf } from "../project";
import type { Term, TermOf } from "../terms";
import { assignedInModule, type Binding, remembered, Scope, type Variable } from "./scope";
import type { Tracer } from "./tracer";

/** Named like tests, yet part of the product. */
const SHIPPED = /(?:^|\/)src\/main\/|^(?!(?:.*\/)?tests?\/)(?:.*\/)?test(?:ing|client|case)s?\.py$/;

export const isImport = (term: Term | null | undefined): boolean =>
  term?.kind === "call" &&
  term.callee.kind === "name" &&
  /^(?:import|require)$/.test(term.callee.name) &&
  term.args[0]?.kind === "literal";

export const importIn = (term: Term | null): string | null => {
  const inner = term?.kind === "member" ? term.owner : term;
  return isImport(inner) ? build.textIn(build.argumentsIn(inner)[0]) : null;
};

export function close(tracer: Tracer, definition: TermOf<"function">, scope: Scope, name: string | null): Term {
  const value = { ...definition };
  tracer.closures.set(value, { definition, scope, name });
  return value;
}

/** The top-level scope of a file of the test tree. */
export function moduleScope(
  tracer: Tracer,
  path: string | undefined,
  { module: { language } }: Source,
): Scope | undefined {
  if (!path || tracer.modules.has(path)) return tracer.modules.get(path ?? "");
  const module = testTreeLanguageOf(path) === language && !SHIPPED.test(path) ? tracer.project.moduleAt(path) : null;
  if (module) tracer.modules.set(path, new Scope({ path, module }, null, module.steps));
  return tracer.modules.get(path);
}

const importedFiles = remembered((_: Project) => new Map<string, string | undefined>());

export function importedFile(project: Project, from: Source, source: string): string | undefined {
  const [known, key] = [importedFiles(project), `${from.path}\0${source}`];
  if (!known.has(key)) known.set(key, fileOfImport(project, from, source));
  return known.get(key);
}

/** What an import from the test tree gives: a module's scope, or in Java its class's. */
export function importedScope(tracer: Tracer, source: string, from: Source): Scope | undefined {
  const scope = moduleScope(tracer, importedFile(tracer.project, from, source), from);
  if (!scope || from.module.language !== "java") return scope;
  const value = own(tracer, scope, afterLast(".", source))?.value;
  return value ? tracer.spaces.get(value) : undefined;
}

function overloadOf(tracer: Tracer, candidates: Binding[], args: Term[]): Term | null | undefined {
  const fitting = candidates
    .map(({ value }) => value)
    .filter((value) => {
      const patterns = value?.kind === "function" ? (value.head?.patterns ?? []) : null;
      return (
        patterns &&
        (build.isOperation(patterns.at(-1), "...")
          ? args.length >= patterns.length - 1
          : args.length === patterns.length)
      );
    });
  return fitting.find((value) => value && !tracer.context.stack.includes(value)) ?? fitting[0];
}

/** A declaration outside the test is traced when first used. If anything assigns it again, its value is unknown. */
function define(tracer: Tracer, scope: Scope, name: string, candidates: Binding[]): Variable {
  const variable: Variable = { value: null };
  scope.variables.set(name, variable);
  const step = candidates.find(({ value }) => importIn(value)) ?? (candidates.at(-1) as Binding);
  const { value } = step;
  const isFixed = value?.kind === "function" || importIn(value) || build.bodyOfClass(value);
  const isEmpty =
    (value?.kind === "list" && value.items.length === 0) || (value?.kind === "record" && value.fields.length === 0);
  if (!isFixed && (isEmpty || candidates.length > 1 || assignedInModule(scope.source.module).has(name)))
    return variable;
  const { assigned, statement, lastValue } = tracer;
  tracer.assigned = [];
  const outside = { conditions: [], isInLoop: false, via: [name], callbackDepth: null, attempt: null };
  tracer.within(outside, () => tracer.run([step], scope));
  Object.assign(tracer, { assigned, statement, lastValue });
  return variable;
}

/** In this scope, or what it inherits. `args` choose among Java's methods of one name. */
export function own(tracer: Tracer, scope: Scope, name: string, args?: Term[]): Variable | undefined {
  const isJava = scope.source.module.language === "java";
  const all = scope.definitions.get(name);
  if (isJava && args && scope.bases && !/^[A-Z]/.test(name)) {
    const method = overloadOf(tracer, all ?? [], args);
    if (method?.kind === "function") return { value: close(tracer, method, scope, name) };
  } else if (!isJava || !args || !scope.parent || /^[A-Z]/.test(name)) {
    const candidates = isJava ? all?.filter(({ value }) => value?.kind !== "function" || !value.head?.receiver) : all;
    const found =
      scope.variables.get(name) ?? (candidates?.length ? define(tracer, scope, name, candidates) : undefined);
    if (found) return found;
  }
  if (scope.type && scope.parent) return lookup(tracer, scope.parent, `${scope.type}.${name}`);
  for (const base of scope.bases ?? (scope.parent ? [] : wildcardsOf(tracer, scope))) {
    const inherited = own(tracer, base, name, args);
    if (inherited) return inherited;
  }
  return undefined;
}

const wildcards = new WeakMap<Scope, Scope[]>();

/** The modules whose every name a file imports. Two that import each other are taken one way only. */
export function wildcardsOf(tracer: Tracer, scope: Scope): Scope[] {
  const known = wildcards.get(scope);
  if (known) return known;
  const found: Scope[] = [];
  wildcards.set(scope, found);
  const reaches = (other: Scope): boolean =>
    other === scope || (other.parent === null && wildcardsOf(tracer, other).some(reaches));
  for (const { value } of scope.definitions.get("*") ?? []) {
    const other = importedScope(tracer, importIn(value) ?? "", scope.source);
    if (other && !reaches(other)) found.push(other);
  }
  return found;
}

const goPackages = remembered((_: Project) => new Map<string, Map<string, string>>());

/** The other file of the package that declares a name. */
function declarerOf(project: Project, source: Source, name: string): string | undefined {
  const { language, text } = source.module;
  if (language === "java")
    return [`${folderPrefixOf(source.path)}${name}.java`].find((path) => project.paths.has(path));
  if (language !== "go") return undefined;
  const packages = goPackages(project);
  if (!packages.has(source.path)) {
    const clauseOf = (code: string): string | undefined => /^package \w+/m.exec(code)?.[0];
    const entries = companionsOf(project, source).flatMap((path) => {
      const other = project.textAt(path) ?? "";
      return clauseOf(other) === clauseOf(text) ? goNamesIn(other).map((each) => [each, path] as const) : [];
    });
    packages.set(source.path, new Map(entries));
  }
  return packages.get(source.path)?.get(name);
}

export function lookup(tracer: Tracer, start: Scope, name: string, args?: Term[]): Variable | undefined {
  const seesMembers = start.source.module.language === "java";
  for (let scope: Scope | null = start; scope; scope = scope.parent) {
    const found = !scope.bases || seesMembers || scope === start ? own(tracer, scope, name, args) : undefined;
    if (found) return found;
  }
  const other = moduleScope(tracer, declarerOf(tracer.project, start.source, name), start.source);
  return other && own(tracer, other, name);
}

/** The mock that a term is, or is reached from. */
export function mockBehind(tracer: Tracer, term: Term): Mock | undefined {
  const inner = term.kind === "member" ? term.owner : term.kind === "call" ? term.callee : null;
  const isMeant = ({ handle, replaces }: Mock): boolean =>
    [replaces, handle?.kind === "member" && build.dotted(handle)].includes(build.dotted(term));
  const named = term.kind === "member" ? tracer.mocks.findLast(isMeant) : undefined;
  return tracer.mockOf.get(term) ?? named ?? (inner ? mockBehind(tracer, inner) : undefined);
}
