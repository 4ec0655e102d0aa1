import { childOf, fieldOf, partsOf, type SyntaxNode } from "../syntax";
import { holeFor, type Piece, unescaped, withPlaceholders } from "../titles";

const VERB = /(%[-+# \d.[\]*]*[a-zA-Z%])/;

export const argumentsOf = (call: SyntaxNode): SyntaxNode[] => partsOf(fieldOf(call, "arguments"));
export const methodOf = (node: SyntaxNode): string =>
  node.type === "call_expression" ? (fieldOf(fieldOf(node, "function"), "field")?.text ?? "") : "";
export const statementsOf = (block: SyntaxNode | undefined): SyntaxNode[] =>
  partsOf(childOf(block, "statement_list") ?? block);

export function piecesOf(node: SyntaxNode): Piece[] {
  if (node.type === "interpreted_string_literal") return [unescaped(node.text.slice(1, -1))];
  if (node.type === "raw_string_literal") return [node.text.slice(1, -1)];
  if (fieldOf(node, "operator")?.type === "+") return partsOf(node).flatMap(piecesOf);
  const [format] = methodOf(node) === "Sprintf" ? argumentsOf(node) : [];
  return format ? withPlaceholders(piecesOf(format), VERB) : [holeFor(node.text)];
}
