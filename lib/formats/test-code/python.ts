import { afterLast } from "../text";
import type { Binding, Declaration, Import, Mark, Outlined } from "./model";
import { OBSTACLES, Outline, type Surroundings, strongest, TOP_LEVEL, within } from "./outline";
import { ancestorsOf, fieldOf, findAll, partsOf, type SyntaxNode, type SyntaxTree, spanOf, usesAmong } from "./syntax";
import { unescaped } from "./titles";

const SKIP_MARKER = /^(?:pytest\.)?(?:mark\.|unittest\.)?skip(if|If|Unless)?$/;
const SKIP_CALL = /^(?:pytest\.skip|self\.skipTest|(?:unittest\.)?SkipTest)$/;
const TABLE = /\bparametrize\b|\bparameterized\b|^@(?:ddt\.)?(?:data|file_data)\(/;
const PLAIN_BASE = /^(?:object|\w*TestCase)$/;
const IMPORT = /^(?:future_)?import(?:_from)?_statement$/;

function stringOf(node: SyntaxNode | undefined): string | null {
  if (!node?.type.endsWith("string")) return null;
  return findAll(node, ({ type }) => type === "string_content")
    .map(({ text }) => unescaped(text))
    .join("");
}

function markOf(node: SyntaxNode, isConditional: boolean): Mark {
  const given = partsOf(fieldOf(node, "arguments"));
  const reason = given.find((argument) => fieldOf(argument, "name")?.text === "reason");
  const marker = (fieldOf(node, "function") ?? node).text;
  return { marker, reason: stringOf(fieldOf(reason, "value") ?? given.at(-1)), isConditional };
}

function skipMarker(node: SyntaxNode | undefined): Mark | null {
  const match = node && SKIP_MARKER.exec((fieldOf(node, "function") ?? node).text);
  return match ? markOf(node, match[1] !== undefined) : null;
}

/** `pytestmark = …` among a module's or a class's statements. */
const sharedMarkers = (block: SyntaxNode | undefined): SyntaxNode[] =>
  partsOf(block).flatMap((statement) => {
    const [assignment] = partsOf(statement);
    const value = fieldOf(assignment, "left")?.text === "pytestmark" ? fieldOf(assignment, "right") : undefined;
    return value?.type === "list" ? partsOf(value) : (value ?? []);
  });

const skipCalls = (body: SyntaxNode | undefined): Mark[] =>
  findAll(body, (node) => node.type === "call" && SKIP_CALL.test(fieldOf(node, "function")?.text ?? "")).map((call) =>
    markOf(call, ancestorsOf(call, body).length > 1),
  );

function readImport(node: SyntaxNode, tree: SyntaxTree, bind: (node: SyntaxNode, name: string) => Binding): Import {
  const from = node.type === "future_import_statement" ? "__future__" : fieldOf(node, "module_name")?.text;
  const items = node.children.filter(({ field }) => field === "name");
  const [first, last] = [items[0], items.at(-1)];
  // `import a.b` and `import a.c` both bind `a`, and either may be needed.
  const names = items.map((item) => bind(item, fieldOf(item, "alias")?.text ?? item.text.replace(/\..*/s, "")));
  const isKeptOnPurpose = /^[^\n]*#\s*noqa/i.test(tree.text.slice(node.start, node.end + 200));
  return {
    ...spanOf(node),
    source: from ?? `import ${first?.text}`,
    list: from && first && last ? { start: first.start, end: last.end } : null,
    names: isKeptOnPurpose ? names.map((name) => ({ ...name, uses: [...name.uses, node.start] })) : names,
  };
}

export function readPython(tree: SyntaxTree): Outlined {
  const outline = new Outline(tree);
  const statements = partsOf(tree.root);
  const code = statements.filter(({ type }) => !IMPORT.test(type));
  // A string may name a fixture or a type.
  const names = code.flatMap((node) => findAll(node, ({ type }) => type === "identifier" || type === "string_content"));
  const usesOf = usesAmong(
    names.filter(({ field, parent }) => field !== "name" || parent?.type.endsWith("definition") === false),
  );
  const bind = (node: SyntaxNode, name = node.text): Binding => ({ ...spanOf(node), name, uses: usesOf(name) });
  const declarations: Declaration[] = [];

  function visit(block: SyntaxNode | undefined, outer: Surroundings): void {
    const markers = sharedMarkers(block);
    const isRepeated = outer.isRepeated || markers.some(({ text }) => TABLE.test(text));
    const around = { ...outer, isRepeated, skip: strongest(...markers.map(skipMarker), outer.skip) };
    for (const statement of partsOf(block)) {
      const definition = fieldOf(statement, "definition") ?? statement;
      const name = fieldOf(definition, "name") ?? fieldOf(partsOf(statement)[0], "left");
      if (name?.type === "identifier") declarations.push({ ...bind(name), mustBeUsed: false });
      if (name && definition.type.endsWith("_definition")) define(statement, definition, name, around);
      else if (/^(?:(?:if|try|with)_statement|\w+_clause|block)$/.test(statement.type))
        visit(statement, { ...around, obstacle: OBSTACLES.condition });
    }
  }

  function define(statement: SyntaxNode, definition: SyntaxNode, name: SyntaxNode, around: Surroundings): void {
    const decorators = statement.children.filter(({ type }) => type === "decorator");
    const [isClass, body] = [definition.type === "class_definition", fieldOf(definition, "body")];
    if (!isClass && (!name.text.startsWith("test") || decorators.some(({ text }) => /^@[\w.]*fixture\b/.test(text))))
      return;
    const inherits = partsOf(fieldOf(definition, "superclasses"))
      .filter(({ type }) => type !== "keyword_argument")
      .map(({ text }) => afterLast(".", text.replace(/\[.*/s, "")));
    const isMixin = isClass && inherits.length === 0 && !name.text.startsWith("Test");
    const isBase = isClass && bind(name).uses.some((use) => use < statement.start || use >= statement.end);
    const block = outline.block(statement, definition.start, around, {
      title: name.text,
      skip: strongest(...decorators.map((node) => skipMarker(partsOf(node)[0])), ...(isClass ? [] : skipCalls(body))),
      isRepeated: decorators.some(({ text }) => TABLE.test(text)),
      obstacle: isMixin || isBase ? OBSTACLES.inherited : null,
    });
    if (!isClass) {
      outline.addTest(block, body);
      return;
    }
    const count = outline.tests.length;
    visit(body, within(block));
    const hasMore = partsOf(body).length > outline.tests.length - count;
    const inheritsTests = inherits.some((base) => !PLAIN_BASE.test(base));
    outline.addSuite(block, !inheritsTests ? "remove" : hasMore ? "keep" : "refuse", inherits);
  }

  visit(tree.root, TOP_LEVEL);
  const isDocstring = (node: SyntaxNode): boolean => node === statements[0] && partsOf(node)[0]?.type === "string";
  return {
    language: "python",
    namespace: "",
    tests: outline.tests,
    suites: outline.suites,
    imports: statements.filter(({ type }) => IMPORT.test(type)).map((node) => readImport(node, tree, bind)),
    importsAt: statements.find(isDocstring)?.end ?? statements[0]?.start ?? tree.root.end,
    declarations,
    needsTest: false,
  };
}
