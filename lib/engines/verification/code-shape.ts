import type { Language } from "@/lib/formats/test-code/model";
import { ancestorsOf, type SyntaxNode, type SyntaxTree, walk } from "@/lib/formats/test-code/syntax";

/** A file's syntax without its comments and layout. */
export type CodeShape = { role: string; text: string; isName: boolean }[];

/** How far a file's change goes: nowhere, into names only, or into what it does. */
export type Depth = "layout" | "names" | "code";

/** Comments that a compiler, a bundler or the system obeys. */
const DIRECTIVE =
  /^#!|coding[:=]|^\/\/(?:go:|export |\s*\+build|\/ *<)|@jsx|__PURE__|webpack[A-Z]|@vite-|#include|#cgo/;
const LITERAL = /^(?:string|\w*string_literal|regex|jsx_text)$/;

export function languageOfSource(path: string): Language | null {
  if (/\.[cm]?[jt]sx?$/.test(path)) return "javascript";
  return path.endsWith(".py") ? "python" : path.endsWith(".go") ? "go" : path.endsWith(".java") ? "java" : null;
}

function isOptionalMark(node: SyntaxNode): boolean {
  const { type, parent } = node;
  if (type === ";" || type === "\n") return true;
  const [before, comma, closer] = parent?.children.slice(-3) ?? [];
  return (
    type === "," &&
    comma === node &&
    Boolean(before?.isNamed) &&
    !closer?.isNamed &&
    !/^(?:subscript|tuple_pattern)$/.test(parent?.type ?? "")
  );
}

const isDocstring = ({ type, children }: SyntaxNode): boolean =>
  type === "expression_statement" &&
  children.length === 1 &&
  /^r?"""/.test(children[0]?.text ?? "") &&
  children[0]?.type === "string";

export function shapeOf(language: Language, { text: source, root, comments }: SyntaxTree): CodeShape {
  const directives = comments.map(({ start, end }) => source.slice(start, end)).filter((text) => DIRECTIVE.test(text));
  const shape = directives.map((text) => ({ role: "directive", text, isName: false }));
  const dropsDocstrings = language === "python" && !source.includes("__doc__");
  const depths = new Map<SyntaxNode | null, number>();
  walk(root, (node) => {
    if (isOptionalMark(node) || (dropsDocstrings && isDocstring(node))) return false;
    const depth = (depths.get(node.parent) ?? 0) + 1;
    depths.set(node, depth);
    const isLeaf = node !== root && (node.children.length === 0 || LITERAL.test(node.type));
    const text = isLeaf && !node.type.includes("empty") ? node.text.replace(/^'([^'"\\]*)'$/, '"$1"') : "";
    shape.push({
      role: `${depth} ${node.field} ${node.type}`,
      text,
      isName: node.type === "identifier" && isDeclared(node) && !isShared(language, node),
    });
    return !isLeaf;
  });
  return shape;
}

/** A variable, parameter or function gets its name here. */
function isDeclared({ field, parent }: SyntaxNode): boolean {
  const type = parent?.type ?? "";
  if (parent?.field === "left" && parent.parent?.type === "short_var_declaration") return true;
  return /param/.test(type)
    ? field !== "value"
    : field === "name"
      ? /declar|definition/.test(type)
      : field === "left" && type === "assignment";
}

/** Another file may use the name, and would break if it changed. */
function isShared(language: Language, node: SyntaxNode): boolean {
  const above = ancestorsOf(node).slice(1);
  if (above.some(({ type }) => /function|method|lambda|constructor/.test(type))) return false;
  return language !== "javascript" || above.some(({ type }) => type === "export_statement");
}

/** A renaming gives names that the file keeps to itself new spellings, everywhere, and one for one. */
export function depthOfChange(before: CodeShape, after: CodeShape): Depth {
  if (before.length !== after.length || before.some(({ role }, at) => role !== after[at]?.role)) return "code";
  const declared = new Set(before.filter(({ isName }) => isName).map(({ text }) => text));
  const [forth, back] = [new Map<string, string>(), new Map<string, string>()];
  for (const [at, { role, text }] of before.entries()) {
    const now = after[at]?.text ?? "";
    if (now !== text && !(role.endsWith(" identifier") && declared.has(text))) return "code";
    if (!/ (?:shorthand_\w+|identifier)$/.test(role)) continue;
    if ((forth.get(text) ?? now) !== now || (back.get(now) ?? text) !== text) return "code";
    forth.set(text, now);
    back.set(now, text);
  }
  return [...forth].some(([old, now]) => old !== now) ? "names" : "layout";
}
