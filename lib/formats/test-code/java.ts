import { afterLast } from "../text";
import type { Declaration, Import, Mark, Outlined } from "./model";
import { OBSTACLES, Outline, type Surroundings, strongest, TOP_LEVEL, within } from "./outline";
import { childOf, fieldOf, findAll, partsOf, type SyntaxNode, type SyntaxTree, spanOf, usesAmong } from "./syntax";
import { titleOf, unescaped, withPlaceholders } from "./titles";

const REPEATED = ["ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"];
const DEFAULT_NAMES: Record<string, string> = {
  ParameterizedTest: "[{index}] {arguments}",
  RepeatedTest: "repetition {currentRepetition} of {totalRepetitions}",
};

const simpleName = (text: string): string => afterLast(".", text.replace(/<.*/s, ""));

function annotationsOf(node: SyntaxNode): Map<string, SyntaxNode> {
  const annotations = partsOf(childOf(node, "modifiers"));
  return new Map(annotations.map((annotation) => [simpleName(fieldOf(annotation, "name")?.text ?? ""), annotation]));
}

/** The text that an annotation gives for a key. */
function textIn(annotation: SyntaxNode | undefined, key = "value"): string | null {
  const given = partsOf(fieldOf(annotation, "arguments")).find(
    (part) => (fieldOf(part, "key")?.text ?? "value") === key,
  );
  const strings = findAll(given, ({ type }) => type === "string_literal");
  return strings.length > 0 ? strings.map(({ text }) => unescaped(text.slice(1, -1))).join("") : null;
}

const skipOf = (annotations: Map<string, SyntaxNode>): Mark | null =>
  strongest(
    ...[...annotations].map(([name, node]) => {
      const isConditional = /^(?:Dis|En)abled(?:On|If|For|In)/.test(name);
      if (!isConditional && name !== "Disabled" && name !== "Ignore") return null;
      return { marker: `@${name}`, reason: textIn(node, isConditional ? "disabledReason" : "value"), isConditional };
    }),
  );

/** JUnit passes over such a method without failing the build. */
function uncollected(method: SyntaxNode, annotations: Map<string, SyntaxNode>): Mark | null {
  const modifier = ["private", "static"].find((word) => childOf(childOf(method, "modifiers"), word));
  const givesValue = fieldOf(method, "type")?.type !== "void_type" && !annotations.has("TestFactory");
  const marker = modifier ?? (givesValue ? "its return type" : null);
  return marker ? { marker, reason: null, isConditional: false } : null;
}

/** In TestNG, `@Test` on a class stands for one on each of its public methods. */
function isTestByItsClass(method: SyntaxNode, annotations: Map<string, SyntaxNode>): boolean {
  const owner = method.parent?.parent;
  if (!owner || !annotationsOf(owner).has("Test") || fieldOf(method, "type")?.type !== "void_type") return false;
  const isHook = [...annotations.keys()].some((name) => /^(?:Before|After|Override$)/.test(name));
  return !isHook && childOf(childOf(method, "modifiers"), "public") !== undefined;
}

export function readJava(tree: SyntaxTree): Outlined {
  const outline = new Outline(tree);
  const parts = partsOf(tree.root);
  const types = parts.filter(({ type }) => /^(?:class|interface|record|enum)_declaration$/.test(type));
  const names = types.flatMap((node) =>
    findAll(node, ({ type }) => type === "identifier" || type === "type_identifier"),
  );
  const usesOf = usesAmong(
    names.filter(({ field, parent }) => field !== "name" || !parent?.type.endsWith("_declaration")),
  );
  const declarations: Declaration[] = [];
  const isJUnit = parts.some(({ type, text }) => type === "import_declaration" && text.includes("org.junit."));

  function addMethod(node: SyntaxNode, name: SyntaxNode, around: Surroundings, isJUnit3: boolean): void {
    const annotations = annotationsOf(node);
    const repeater = REPEATED.find((marker) => annotations.has(marker));
    const isOldStyle = isJUnit3 && name.text.startsWith("test") && fieldOf(node, "parameters")?.text === "()";
    if (!annotations.has("Test") && !repeater && !isOldStyle && !isTestByItsClass(node, annotations)) return;
    const format = repeater && (textIn(annotations.get(repeater), "name") ?? DEFAULT_NAMES[repeater]);
    const facts = {
      title: name.text,
      displayName: textIn(annotations.get("DisplayName")),
      pattern: format ? titleOf(withPlaceholders([format.replaceAll("''", "'")], /(\{[^}]*\})/)).pattern : null,
      skip: strongest(skipOf(annotations), isJUnit ? uncollected(node, annotations) : null),
      isRepeated: repeater !== undefined,
    };
    outline.addTest(outline.block(node, name.start, around, facts), fieldOf(node, "body"));
  }

  function addClass(node: SyntaxNode, name: SyntaxNode, around: Surroundings): void {
    const annotations = annotationsOf(node);
    const bases = [...partsOf(fieldOf(node, "superclass")), ...partsOf(fieldOf(node, "interfaces")).flatMap(partsOf)];
    const inherits = bases.map(({ text }) => simpleName(text));
    const isExtended = names.some(({ text, parent }) => parent?.type === "superclass" && text === name.text);
    const isBase =
      isExtended || node.type === "interface_declaration" || childOf(childOf(node, "modifiers"), "abstract");
    const block = outline.block(node, name.start, around, {
      title: name.text,
      displayName: textIn(annotations.get("DisplayName")),
      skip: skipOf(annotations),
      isRepeated: annotations.has("ParameterizedClass") || /Parameterized/.test(annotations.get("RunWith")?.text ?? ""),
      obstacle: isBase ? OBSTACLES.inherited : null,
    });
    const isNeeded = around.suite.length === 0 || inherits.length > 0 || usesOf(name.text).length > 0;
    outline.addSuite(block, isNeeded ? "keep" : "remove", inherits);
    // A project's own base class may have any name.
    const hasOwnBase = !isJUnit && around.suite.length === 0 && name.text.includes("Test") && inherits.length > 0;
    visit(
      partsOf(fieldOf(node, "body")),
      within(block),
      hasOwnBase || inherits.some((base) => base.endsWith("TestCase")),
    );
  }

  function visit(members: SyntaxNode[], around: Surroundings, isJUnit3 = false): void {
    for (const node of members) {
      const name = fieldOf(fieldOf(node, "declarator") ?? node, "name");
      if (!name) continue;
      declarations.push({ ...spanOf(name), name: name.text, uses: usesOf(name.text), mustBeUsed: false });
      if (node.type === "method_declaration") addMethod(node, name, around, isJUnit3);
      else if (/^(?:class|interface)_declaration$/.test(node.type)) addClass(node, name, around);
    }
  }

  visit(types, TOP_LEVEL);
  const imports = parts
    .filter(({ type }) => type === "import_declaration")
    .map((node): Import => {
      const source = partsOf(node)[0]?.text ?? "";
      const name = simpleName(source);
      const names = childOf(node, "asterisk") ? [] : [{ ...spanOf(node), name, uses: usesOf(name) }];
      return { ...spanOf(node), source, list: null, names };
    });
  const packageClause = childOf(tree.root, "package_declaration");
  return {
    language: "java",
    namespace: partsOf(packageClause).at(-1)?.text ?? "",
    tests: outline.tests,
    suites: outline.suites,
    imports,
    importsAt: packageClause?.end ?? outline.suites[0]?.start ?? 0,
    declarations,
    // JUnit 4 fails a class with "No runnable methods".
    needsTest: !imports.some(({ source }) => source.startsWith("org.junit.jupiter")),
  };
}
