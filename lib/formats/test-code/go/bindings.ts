import { fileNameOf } from "../../file-paths";
import { type Binding, covers, type Declaration, type Import, type Span, type TestFile } from "../model";
import { ancestorsOf, childOf, fieldOf, findAll, partsOf, type SyntaxNode, spanOf, usesAmong } from "../syntax";

const SCOPE =
  /^(?:source_file|block|func_literal|(?:function|method)_declaration|(?:if|for|\w+_switch)_statement|\w+_case)$/;

interface Declared {
  node: SyntaxNode;
  /** Where the name means this declaration. */
  scope: Span;
  isLocalVariable: boolean;
}

function namesDeclaredBy(node: SyntaxNode): SyntaxNode[] {
  if (/^(?:(?:var|const|type)_spec|(?:variadic_)?parameter_declaration|function_declaration)$/.test(node.type))
    return node.children.filter(({ field, isNamed }) => field === "name" && isNamed);
  return childOf(node, ":=") ? partsOf(fieldOf(node, "left") ?? fieldOf(node, "alias")) : [];
}

function declaredIn(root: SyntaxNode): Declared[] {
  const seen = new Set<string>();
  return findAll(root, ({ children }) => children.length > 1).flatMap((statement) =>
    namesDeclaredBy(statement).flatMap((node) => {
      const isSwitch = statement.type === "type_switch_statement";
      const scope = isSwitch ? statement : (ancestorsOf(statement).find(({ type }) => SCOPE.test(type)) as SyntaxNode);
      // A second := in one scope only assigns.
      const key = `${scope.start} ${node.text}`;
      if (node.text === "_" || seen.has(key)) return [];
      seen.add(key);
      const start = scope === root ? 0 : isSwitch ? (fieldOf(statement, "value")?.end ?? 0) : statement.end;
      const isLocalVariable = scope !== root && !/^const|^type_spec|parameter/.test(statement.type);
      return { node, scope: { start, end: scope.end }, isLocalVariable };
    }),
  );
}

/** By convention a package is named after the end of its path, less a version and a "go". */
const likelyName = (path: string): string =>
  path
    .replace(/[/.]v\d+$/, "")
    .replace(/.*\//, "")
    .replace(/^go[-.]|[-.]go$/g, "")
    .replace(/\W/g, "");

const isAssignedTo = ({ parent }: SyntaxNode): boolean => parent?.field === "left" && parent.type === "expression_list";
const isQualifier = ({ field, parent }: SyntaxNode): boolean =>
  field === "package" || (field === "operand" && parent?.type === "selector_expression");

/** Go does not compile an unused import or variable, so each name is traced to the declaration that it means. */
export function readBindings(
  root: SyntaxNode,
  isPrivate: (offset: number) => boolean,
): Pick<TestFile, "imports" | "importsAt" | "declarations"> {
  const declared = declaredIn(root);
  const byName = new Map<string, (Declared & { uses: number[] })[]>();
  for (const entry of declared)
    byName.set(entry.node.text, [...(byName.get(entry.node.text) ?? []), { ...entry, uses: [] }]);
  const declaring = new Set(declared.map(({ node }) => node));
  const free: SyntaxNode[] = [];
  const code = partsOf(root).filter(({ type }) => type !== "import_declaration" && type !== "package_clause");
  for (const node of code.flatMap((part) =>
    findAll(part, ({ type }) => /^(?:type_|package_)?identifier$/.test(type)),
  )) {
    if (declaring.has(node) || isAssignedTo(node)) continue;
    const inScope = byName.get(node.text)?.filter(({ scope }) => covers(scope, node.start)) ?? [];
    const meant = inScope.sort((a, b) => a.scope.start - b.scope.start).at(-1);
    if (meant) meant.uses.push(node.start);
    else free.push(node);
  }

  const qualifierUses = usesAmong(free.filter(isQualifier));
  const doubtful: Declaration[] = [];
  const bindImport = (spec: SyntaxNode): Binding => {
    const path = fieldOf(spec, "path")?.text.slice(1, -1) ?? "";
    const guesses = [likelyName(path), fileNameOf(path)];
    const name = fieldOf(spec, "name")?.text ?? guesses.find((guess) => qualifierUses(guess).length > 0);
    if (name === undefined || name === ".") {
      // What it brings in is not known, so no name that might be from it may lose its last use.
      const suspects = free.filter((node) => (name ? /^[A-Z]/.test(node.text) : isQualifier(node)));
      const usesOf = usesAmong(suspects);
      for (const suspect of new Set(suspects.map(({ text }) => text)))
        doubtful.push({ ...spanOf(spec), name: suspect, uses: usesOf(suspect), mustBeUsed: true });
    }
    return { ...spanOf(spec), name: name ?? path, uses: qualifierUses(name ?? "") };
  };
  const imports = partsOf(root)
    .filter(({ type }) => type === "import_declaration")
    .map((node): Import => {
      const list = childOf(node, "import_spec_list");
      return {
        ...spanOf(node),
        source: "",
        list: list ? spanOf(list) : null,
        names: partsOf(list ?? node).map(bindImport),
      };
    });
  const imported = new Set(imports.flatMap(({ names }) => names.map(({ name }) => name)));
  const shared = [...byName.values()].flat().filter(({ node, scope }) => scope.start === 0 || !isPrivate(node.start));
  return {
    imports,
    importsAt: childOf(root, "package_clause")?.end ?? 0,
    declarations: [
      ...doubtful.filter(({ name }) => !imported.has(name)),
      ...shared.map(({ node, uses, isLocalVariable }) => ({
        ...spanOf(node),
        name: node.text,
        uses,
        mustBeUsed: isLocalVariable,
      })),
    ].sort((a, b) => a.start - b.start),
  };
}
