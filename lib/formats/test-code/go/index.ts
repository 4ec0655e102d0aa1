import { type Block, covers, type Mark, type Outlined } from "../model";
import { OBSTACLES, Outline, type Surroundings, strongest, TOP_LEVEL, within } from "../outline";
import { ancestorsOf, fieldOf, findAll, partsOf, type SyntaxNode, type SyntaxTree, walk } from "../syntax";
import { titleOf } from "../titles";
import { readBindings } from "./bindings";
import { addSpecs } from "./ginkgo";
import { argumentsOf, methodOf, piecesOf, statementsOf } from "./values";

const TEST_NAME = /^(?:Test|Fuzz|Example)(?!\p{Ll}|Main$)/u;
const GOCHECK_PARAMETERS = /^\(\w+ \*(?:\w+\.)?C\)$/;
const GOCHECK_OBSTACLE = "It is a gocheck test, and Winnow does not edit those.";

function skipIn(body: SyntaxNode | undefined): Mark | null {
  const marks: Mark[] = [];
  walk(body, (node) => {
    const marker = /^Skip(?:f|Now)?$/.test(methodOf(node)) ? (fieldOf(node, "function")?.text ?? "") : "";
    if (/^(?:t\w*|f|\w+\.T\(\))\.\w+$/.test(marker)) {
      const [reason] = argumentsOf(node);
      const isConditional = !statementsOf(body).includes(node.parent as SyntaxNode);
      marks.push({ marker, reason: reason ? titleOf(piecesOf(reason)).title : null, isConditional });
    }
    return node.type !== "func_literal";
  });
  return strongest(...marks);
}

const typesIn = (node: SyntaxNode | undefined): string[] =>
  findAll(node, ({ type }) => type === "type_identifier").map(({ text }) => text);

/** The testify suites that a test hands to `suite.Run`. */
function suitesRunBy(body: SyntaxNode | undefined): string[] {
  const runs = findAll(body, (node) => methodOf(node) === "Run" && /^suite\.Run\(\s*t\s*,/.test(node.text));
  return runs.flatMap((call) => typesIn(argumentsOf(call)[1])[0] ?? typesIn(body));
}

/** `above` are the types of the nodes between a subtest and its parent's body. */
function obstacleAmong(above: string[]): string | null {
  if (above.includes("for_statement")) return OBSTACLES.loop;
  if (above.includes("func_literal")) return OBSTACLES.shared;
  if (above.some((type) => /^if_|_case$/.test(type))) return OBSTACLES.condition;
  return above.every((type) => type === "expression_statement" || type === "statement_list")
    ? null
    : OBSTACLES.expression;
}

export function readGo(tree: SyntaxTree): Outlined {
  const outline = new Outline(tree);
  const leaves: Block[] = [];
  const subtestStatements = new Set<SyntaxNode | null>();

  function addTest(block: Block, body: SyntaxNode | undefined, owners: string[], inherits: string[] = []): void {
    outline.addTest(block, body);
    const count = outline.tests.length;
    if (body) visit(body, within(block), owners);
    const isBare = statementsOf(body).every(
      (node) => subtestStatements.has(node) || /^\w+\.Parallel\(\)$/.test(node.text),
    );
    if (outline.tests.length > count || inherits.length > 0)
      outline.addSuite(block, isBare ? "remove" : "keep", inherits);
    else leaves.push(block);
  }

  const parametersOf = (node: SyntaxNode | undefined): string[] =>
    [fieldOf(node, "receiver"), fieldOf(node, "parameters")]
      .flatMap(partsOf)
      .map((part) => fieldOf(part, "name")?.text ?? "");

  /** `owners` are the names whose `Run` starts a subtest. */
  function visit(body: SyntaxNode, outer: Surroundings, owners: string[]): void {
    walk(body, (node) => {
      const [name, work] = methodOf(node) === "Run" ? argumentsOf(node) : [];
      const owner = work && fieldOf(fieldOf(node, "function"), "operand")?.text.replace(/\.T\(\)$/, "");
      if (!name || !work || !owners.includes(owner ?? "")) return true;
      const above = ancestorsOf(node, body).map(({ type }) => type);
      subtestStatements.add(node.parent);
      const inner = fieldOf(work, "body");
      const facts = {
        ...titleOf(piecesOf(name)),
        skip: skipIn(inner),
        isRepeated: above.includes("for_statement"),
        obstacle: obstacleAmong(above),
      };
      addTest(outline.block(node, node.start, outer, facts), inner ?? work, [...owners, ...parametersOf(work)]);
      return false;
    });
  }

  const hasSpecs = tree.text.includes('"github.com/onsi/ginkgo');
  for (const node of partsOf(tree.root)) {
    if (hasSpecs && node.type === "var_declaration") addSpecs(outline, node, TOP_LEVEL);
    const [title, body] = [fieldOf(node, "name")?.text ?? "", fieldOf(node, "body")];
    if (!body || !TEST_NAME.test(title)) continue;
    const suite = typesIn(fieldOf(node, "receiver")).slice(0, 1);
    const [parameters, isExample] = [fieldOf(node, "parameters")?.text ?? "", title.startsWith("Example")];
    if (suite.length > 0 && title.startsWith("Test") && GOCHECK_PARAMETERS.test(parameters)) {
      addTest(
        outline.block(node, node.start, { ...TOP_LEVEL, suite }, { title, obstacle: GOCHECK_OBSTACLE }),
        body,
        [],
      );
      continue;
    }
    const isRun =
      suite.length > 0 ? title.startsWith("Test") : !isExample || /\/\/\s*(?:unordered )?output:/i.test(body.text);
    if (!isRun || !(suite.length > 0 || isExample ? /^\(\)$/ : /^\([^,]*\*(?:\w+\.)?[TF]\)$/).test(parameters))
      continue;
    const inherits = suitesRunBy(body);
    const obstacle = inherits.length > 0 ? "It runs a suite, whose tests would stop with it." : null;
    const block = outline.block(node, node.start, { ...TOP_LEVEL, suite }, { title, skip: skipIn(body), obstacle });
    addTest(block, body, parametersOf(node), inherits);
  }
  const { tests, suites } = outline;
  const isPrivate = (offset: number): boolean =>
    !suites.some((suite) => covers(suite, offset)) || leaves.some((leaf) => covers(leaf, offset));
  return { language: "go", namespace: "", tests, suites, ...readBindings(tree.root, isPrivate), needsTest: false };
}
