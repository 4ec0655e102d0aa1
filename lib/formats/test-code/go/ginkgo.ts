import type { Mark } from "../model";
import { type Outline, type Surroundings, within } from "../outline";
import { ancestorsOf, fieldOf, type SyntaxNode, walk } from "../syntax";
import { titleOf } from "../titles";
import { argumentsOf, piecesOf } from "./values";

const BLOCK = /^(?:\w+\.)?([XPF]?)(?:(It|Specify|DescribeTable)|Describe|Context|When)$/;
const OBSTACLE = "It is a Ginkgo spec, and Winnow does not edit those.";

const markOf = (marker: string | undefined): Mark | null =>
  marker ? { marker, reason: null, isConditional: false } : null;

/** Adds the containers and specs that are declared at or under a node. A table is one test. */
export function addSpecs(outline: Outline, root: SyntaxNode | undefined, outer: Surroundings): void {
  walk(root, (node) => {
    const callee = node.type === "call_expression" ? (fieldOf(node, "function")?.text ?? "") : "";
    const [match, [name, ...rest]] = [BLOCK.exec(callee), callee ? argumentsOf(node) : []];
    if (!match || !name) return true;
    const [, prefix = "", kind] = match;
    const work = rest.find(({ type }) => type === "func_literal");
    // A spec that is handed a named function is not read. One with only a title is pending.
    if (!work && (!kind || rest.length > 0)) return true;
    const decorator = (word: string): string | undefined =>
      rest.find(({ text }) => text === word || text === `ginkgo.${word}`) && word;
    const block = outline.block(node, node.start, outer, {
      ...titleOf(piecesOf(name)),
      skip: markOf(/[XP]/.test(prefix) ? callee : work ? decorator("Pending") : "no body"),
      focus: markOf(prefix === "F" ? callee : decorator("Focus")),
      isRepeated: kind === "DescribeTable" || ancestorsOf(node, root).some(({ type }) => type === "for_statement"),
      obstacle: OBSTACLE,
    });
    if (kind) outline.addTest(block, fieldOf(work, "body"));
    else {
      outline.addSuite(block, "keep");
      addSpecs(outline, fieldOf(work, "body"), within(block));
    }
    return false;
  });
}
