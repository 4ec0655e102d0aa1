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
  uses: number[];
}

const keyOf = (scope: SyntaxNode, name: SyntaxNode): string => `${scope.start} ${name.text}`;

function namesDeclaredBy(node: SyntaxNode): SyntaxNode[] {
  if (/^(?:(?:var|const|type)_spec|(?:variadic_)?parameter_declaration|function_declaration)$/.test(node.type))
    return node.children.filter(({ field, isNamed }) => field === "name" && isNamed);
  return childOf(node, ":=") ? partsOf(fieldOf(node, "left") ?? fieldOf(node, "alias")) : [];
}

function declaredIn(root: SyntaxNode): Map<string, Declared> {
  const declared = new Map<string, Declared>();
  for (const statement of findAll(root, ({ children }) => children.length > 1)) {
    for (const node of namesDeclaredBy(statement)) {
      const isSwitch = statement.type === "type_switch_statement";
      const scope = isSwitch ? statement : (ancestorsOf(statement).find(({ type }) => SCOPE.test(type)) as SyntaxNode);
      // A second := in one scope only assigns.
      if (node.text === "_" || declared.has(keyOf(scope, node))) continue;
      const start = scope === root ? 0 : isSwitch ? (fieldOf(statement, "value")?.end ?? 0) : statement.end;
      const isLocalVariable = scope !== root && !/^const|^type_spec|parameter/.test(statement.type);
      declared.set(keyOf(scope, node), { node, scope: { start, end: scope.end }, isLocalVariable, uses: [] });
    }
  }
  return declared;
}

function declarationOf(name: SyntaxNode, declared: Map<string, Declared>): Declared | undefined {
  for (let around = name.parent; around; around = around.parent) {
    const found = SCOPE.test(around.type) ? declared.get(keyOf(around, name)) : undefined;
    if (found && covers(found.scope, name.start)) return found;
  }
}

/** By convention a package is named after the end of its path, less a version and a "go". */
const likelyName = (path: string): string =>
  fileNameOf(path.replace(/[/.]v\d+$/, ""))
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
  const declaring = new Set([...declared.values()].map(({ node }) => node));
  const free: SyntaxNode[] = [];
  const code = partsOf(root).filter(({ type }) => type !== "import_declaration" && type !== "package_clause");
  for (const node of code.flatMap((part) =>
    findAll(part, ({ type }) => /^(?:type_|package_)?identifier$/.test(type)),
  )) {
    if (declaring.has(node) || isAssignedTo(node)) continue;
    const meant = declarationOf(node, declared);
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
  const shared = [...declared.values()].filter(({ node, scope }) => scope.start === 0 || !isPrivate(node.start));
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
