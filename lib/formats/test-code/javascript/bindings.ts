import { type Binding, type CodeTest, contains, type Import, type TestFile } from "../model";
import { childOf, fieldOf, findAll, partsOf, type SyntaxNode, spanOf, usesAmong, walk } from "../syntax";
import { argumentsOf, statementSpan, textOf } from "./values";

const NAME = /^(?:identifier|type_identifier|shorthand_property_identifier(?:_pattern)?)$/;
const DECLARATION =
  /^(?:variable_declarator|(?:generator_)?function_declaration|(?:class|enum|interface|type_alias)_declaration)$/;

/** An import, whose names are still the nodes that spell them. */
interface Statement {
  node: SyntaxNode;
  source: string;
  list: SyntaxNode | undefined;
  names: SyntaxNode[];
}

function importStatement(node: SyntaxNode): Statement | null {
  if (node.type === "import_statement") {
    const clause = childOf(node, "import_clause");
    const list = childOf(clause, "named_imports");
    const names = partsOf(clause).flatMap((part) => (part === list ? partsOf(list) : part));
    return { node, source: textOf(fieldOf(node, "source")) ?? "", list, names };
  }
  const [declarator, another] = partsOf(node);
  if (declarator?.type !== "variable_declarator" || another) return null;
  const [name, value] = [fieldOf(declarator, "name"), fieldOf(declarator, "value")];
  const call = value?.type === "member_expression" ? fieldOf(value, "object") : value;
  const source = fieldOf(call, "function")?.text === "require" ? textOf(argumentsOf(call)[0]) : null;
  if (!name || source === null) return null;
  const list = name.type === "object_pattern" ? name : undefined;
  const names = list ? partsOf(list) : [name];
  const isPlain = names.every((part) => NAME.test((fieldOf(part, "value") ?? part).type));
  return isPlain ? { node, source, list, names } : null;
}

const namesIn = (node: SyntaxNode | undefined): SyntaxNode[] => findAll(node, ({ type }) => NAME.test(type));

/** `leaves` are the tests that have no subtests. What they declare is their own. */
export function readBindings(
  root: SyntaxNode,
  leaves: CodeTest[],
): Pick<TestFile, "imports" | "importsAt" | "declarations"> {
  const statements = partsOf(root).flatMap((node) => importStatement(node) ?? []);
  const importNodes = new Set(statements.map(({ node }) => node));
  const code = partsOf(root).filter((node) => !importNodes.has(node));
  const usesOf = usesAmong(code.flatMap(namesIn));
  const elements = findAll(root, ({ type }) => type === "jsx_element" || type === "jsx_self_closing_element");
  const bind = (node: SyntaxNode): Binding => {
    const name = namesIn(node).at(-1)?.text ?? "";
    // JSX compiles to calls of these.
    const implied = name === "React" || name === "h" ? elements.map(({ start }) => start) : [];
    return { ...spanOf(node), name, uses: [...usesOf(name), ...implied] };
  };

  const bodies = new Map(leaves.map(({ body }) => [body.start, body]));
  const declared: SyntaxNode[] = [];
  for (const statement of code) {
    walk(statement, (node) => {
      if (DECLARATION.test(node.type)) declared.push(...namesIn(fieldOf(node, "name")));
      const body = bodies.get(node.start);
      return !DECLARATION.test(node.type) && !(body && contains(body, node));
    });
  }
  const isPreamble = (node: SyntaxNode): boolean =>
    node.type === "hash_bang_line" || partsOf(node)[0]?.type === "string";
  return {
    imports: statements.map(
      ({ node, source, list, names }): Import => ({
        ...statementSpan(node),
        source,
        list: list ? spanOf(list) : null,
        names: names.map(bind),
      }),
    ),
    importsAt: partsOf(root).find((node) => !isPreamble(node))?.start ?? root.end,
    declarations: declared.map((node) => ({ ...bind(node), mustBeUsed: false })),
  };
}
