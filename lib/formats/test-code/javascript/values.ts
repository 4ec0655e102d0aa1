import type { Span } from "../model";
import { fieldOf, partsOf, type SyntaxNode } from "../syntax";
import { holeFor, type Piece, unescaped } from "../titles";

const FUNCTION = /^(?:arrow_function|method_definition|(?:generator_)?function(?:_expression|_declaration)?)$/;

export const isFunction = (node: SyntaxNode | undefined): boolean => FUNCTION.test(node?.type ?? "");

export const argumentsOf = (call: SyntaxNode | undefined): SyntaxNode[] => partsOf(fieldOf(call, "arguments"));

export function piecesOf(node: SyntaxNode): Piece[] {
  if (node.type === "string") return [unescaped(node.text.slice(1, -1))];
  if (node.type === "number") return [node.text];
  if (node.type === "parenthesized_expression") return partsOf(node).flatMap(piecesOf);
  if (node.type === "template_string") {
    return partsOf(node).flatMap((part) =>
      part.type === "template_substitution" ? holeFor(part.text.slice(2, -1)) : unescaped(part.text),
    );
  }
  const isJoined = node.type === "binary_expression" && fieldOf(node, "operator")?.type === "+";
  return isJoined ? partsOf(node).flatMap(piecesOf) : [holeFor(node.text)];
}

/** Null unless the node spells out some text. */
export function textOf(node: SyntaxNode | undefined): string | null {
  const pieces = node && node.type !== "number" ? piecesOf(node) : [];
  if (!pieces.some((piece) => typeof piece === "string") && node?.type !== "template_string") return null;
  return pieces.map((piece) => (typeof piece === "string" ? piece : piece.hole)).join("");
}

/** In code without semicolons, one that guards the next line is parsed as the end of this statement. It stays. */
export function statementSpan({ start, end, children, text }: SyntaxNode): Span {
  const [before, last] = [children.at(-2), children.at(-1)];
  const isBorrowed = before && last?.type === ";" && text.slice(before.end - start).includes("\n");
  return { start, end: isBorrowed ? before.end : end };
}
