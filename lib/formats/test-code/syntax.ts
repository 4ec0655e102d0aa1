import type { Span } from "./model";

/** A node of a tree-sitter grammar, copied out of the parser's memory. */
export interface SyntaxNode extends Span {
  type: string;
  /** Its role in its parent. */
  field: string | null;
  /** False for keywords and punctuation. */
  isNamed: boolean;
  parent: SyntaxNode | null;
  /** Without comments. */
  children: SyntaxNode[];
  readonly text: string;
}

export interface SyntaxTree {
  text: string;
  root: SyntaxNode;
  comments: Span[];
}

type MaybeNode = SyntaxNode | null | undefined;

export const fieldOf = (node: MaybeNode, field: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === field);

export const partsOf = (node: MaybeNode): SyntaxNode[] => node?.children.filter(({ isNamed }) => isNamed) ?? [];

export const childOf = (node: MaybeNode, type: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.type === type);

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** In the order of the text. Returning false from `visit` passes over a node's children. */
export function walk(root: MaybeNode, visit: (node: SyntaxNode) => unknown): void {
  const waiting = root ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (visit(node) === false) continue;
    for (let index = node.children.length - 1; index >= 0; index--) waiting.push(node.children[index] as SyntaxNode);
  }
}

export function findAll(root: MaybeNode, isWanted: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  walk(root, (node) => void (isWanted(node) && found.push(node)));
  return found;
}

/** Innermost first, stopping short of `limit`. */
export function ancestorsOf(node: SyntaxNode, limit?: MaybeNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let above = node.parent; above && above !== limit; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** Returns a function that gives the offsets at which the nodes spell a name. */
export function usesAmong(nodes: SyntaxNode[]): (name: string) => number[] {
  const offsets = new Map<string, number[]>();
  for (const { text, start } of nodes) {
    const known = offsets.get(text);
    if (known) known.push(start);
    else offsets.set(text, [start]);
  }
  return (name) => offsets.get(name) ?? [];
}
