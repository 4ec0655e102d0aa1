import { ancestorsOf, fieldOf, findAll, partsOf, type SyntaxNode, type SyntaxTree } from "../test-code/syntax";
import { lineAt } from "../text";
import { type Entry, entryOf } from "./entry";

const UNKNOWN = "$GIVEN";
const MOST_NAMES_FOLLOWED = 4;

const calls = (node: SyntaxNode | undefined, method: RegExp): boolean =>
  node?.type === "call" && method.test(fieldOf(node, "function")?.text ?? "");

/** Whether a function has left, or skipped its session, before it comes to a node. */
const isCutOff = (holder: SyntaxNode, node: SyntaxNode): boolean =>
  partsOf(fieldOf(holder, "body")).some(
    (step) => step.end <= node.start && (step.type === "return_statement" || calls(partsOf(step)[0], /^\w+\.skip$/)),
  );

/** `python -bb -m coverage …` is `coverage …`. */
const withoutInterpreter = (words: string[]): string[] =>
  words[0] === "python" ? words.slice(words.indexOf("-m") + 1) : words;

/** Each `session.run(…)` of a noxfile as a shell command, under the name of its function. */
export function noxEntries({ root, text }: SyntaxTree): Entry[] {
  const assignments = findAll(root, ({ type }) => type === "assignment");

  function wordsOf(node: SyntaxNode | undefined, depth: number): string[] {
    if (!node) return [UNKNOWN];
    const inner = (): string[] => partsOf(node).flatMap((part) => wordsOf(part, depth));
    if (/^(?:list|tuple|list_splat|interpolation|parenthesized_expression)$/.test(node.type)) return inner();
    if (/^(?:string_start|string_end|keyword_argument|comment)$/.test(node.type)) return [];
    if (/^(?:string_content|integer|float)$/.test(node.type)) return [node.text];
    // What runs when nobody gives arguments is what counts.
    if (node.type === "boolean_operator" && /^\w+\.posargs\s+or\b/.test(node.text))
      return wordsOf(fieldOf(node, "right"), depth);
    if (node.type === "string") return [inner().join("")];
    const [only, ...others] = assignments.filter((each) => fieldOf(each, "left")?.text === node.text);
    return only && others.length === 0 && depth < MOST_NAMES_FOLLOWED
      ? wordsOf(fieldOf(only, "right"), depth + 1)
      : [UNKNOWN];
  }

  return findAll(root, (node) => calls(node, /^(?!subprocess\.)\w+\.run$/)).flatMap((call) => {
    const holder = ancestorsOf(call).find(({ type }) => type === "function_definition");
    if (!holder || isCutOff(holder, call)) return [];
    const args = partsOf(fieldOf(call, "arguments"));
    const words = withoutInterpreter(args.flatMap((arg) => wordsOf(arg, 0))).map(
      (word) => `"${word.replace(/["\\`]/g, "\\$&")}"`,
    );
    const isForgiven = args.some((arg) => /^success_codes\b.*\b1\b/s.test(arg.text));
    const command = `${words.join(" ")}${isForgiven ? " || true" : ""}`;
    return entryOf(fieldOf(holder, "name")?.text ?? "", lineAt(text, call.start), command);
  });
}
