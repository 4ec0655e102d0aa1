import { diffArrays } from "diff";
import { namesIn } from "@/lib/formats/test-code/edit/source";
import { afterLast } from "@/lib/formats/text";

const LISTS_NAMES = /^(?:import\b|from\b|export \{|module\.exports = \{|__all__\b|const \{.*= require\()/;
const DEFINITION =
  /^(?:(?:export|async|module)[ .])*(?:def|class|function\*?|func|const|let|var|type|interface|exports)[ .](\w+)|^(\w+)(?:: [^=]+)? =/;
const OPENS_DEFINITION = /^(?:@|import\b|from\b|export\b|func \()/;
const JAVA_MEMBER = /^\s*(?:@|import\b|public\b|protected\b|private\b|static\b)/;
/** An item of a list of imports or exports that has a line for each. */
const LISTED_NAME = /^\s+(?:\w+,|"[\w./-]+")$/;

const DECORATION = /^\s*(?:@[\w.]+(?:\(.*\))?\s*)+$/;
const COMMENT = /^\s*(?:\/\/|#|\/?\*)/;
/** A runner finds these by itself, so they reach tests that never ask for them. */
const ACTS_UNASKED =
  /\bautouse\b|^(?:async )?def (?:pytest_|set[uU]p|tear[dD]own|load_tests)|^(?:collect_ignore|pytest_plugins|pytestmark)|^func (?:init|TestMain)\(|^func \(.*\) (?:Setup|TearDown|(?:Before|After)Test)|\bmocha(?:Hooks|Global)|^import\s*["']|^(?:import)?\s+_ "|^\/\/go:build|@(?:Before|After|Override|Disabled|Ignore|ExtendWith|RegisterExtension|(?:Class)?Rule)|^\s*static\s*\{/;
/** So does Jest find a module's stand-in. */
const STAND_IN = /(?:^|\/)__mocks__\//;

const definedBy = (line: string): string | undefined => DEFINITION.exec(line)?.slice(1).find(Boolean);

const listsMore = (was: string, now: string): boolean =>
  [was, now].every((line) => LISTS_NAMES.test(line) && !ACTS_UNASKED.test(line)) &&
  namesIn(was).every((name) => namesIn(now).includes(name));

/** Whether the lines end inside a list of imports or exports. */
const endsInList = (lines: string[]): boolean =>
  /^(?:import\b|from\b|export \{|module\.exports = \{|__all__\b).*[({[]$|^(?:export|module\.exports =) \{$/.test(
    lines.findLast((line) => /^\S/.test(line)) ?? "",
  );

function areDefinitions(path: string, lines: string[], taken: Set<string | undefined>): boolean {
  if (lines.some((line) => ACTS_UNASKED.test(line))) return false;
  const code = lines.filter((line) => !COMMENT.test(line));
  const [first] = code;
  // What is left open takes in the old code that follows it.
  if (DECORATION.test(code.at(-1) ?? "") || /\/\*(?:(?!\*\/).)*$/s.test(lines.join("\n").replace(/(["'`]).*?\1/g, "")))
    return false;
  if (first === undefined) return true;
  if (path.endsWith(".java")) return JAVA_MEMBER.test(first);
  const starts = code.filter((line) => line === first || /^[^\s)\]}]/.test(line));
  return starts.every((line) => (definedBy(line) ? !taken.has(definedBy(line)) : OPENS_DEFINITION.test(line)));
}

/** Whether a change only gives a helper new definitions, so that all who use it now see what they saw before. */
export function onlyAdds(path: string, before: string, after: string): boolean {
  if (!before && STAND_IN.test(path)) return false;
  const [old = [], current = []] = [before, after].map((text) => text.split(/\r?\n/).filter((line) => line.trim()));
  const imported = old
    .filter((line) => /^from \S+ import /.test(line))
    .flatMap((line) => namesIn(afterLast(" import ", line)));
  const taken = new Set([...old.map(definedBy).filter(Boolean), ...imported]);
  const parts = diffArrays(old, current, {
    comparator: (a, b) => a === b || listsMore(a, b),
  });
  return parts.every(({ added, removed, value }, index) => {
    if (!added) return !removed;
    const above = parts.slice(0, index).flatMap((part) => part.value);
    if (value.every((line) => LISTED_NAME.test(line))) return endsInList(above);
    // A definition that comes between a decorator and its function takes the decorator.
    const [below] = parts[index + 1]?.value ?? [];
    const isShifted = DECORATION.test(above.at(-1) ?? "") && above.at(-1) === value.at(-1);
    if (isShifted) return areDefinitions(path, [...value.slice(-1), ...value.slice(0, -1)], taken);
    if (DECORATION.test(above.at(-1) ?? "")) return false;
    // In Python, one inside a block ends it.
    if (path.endsWith(".py") && /^\s/.test(below ?? "") && !value.every((line) => COMMENT.test(line))) return false;
    return areDefinitions(path, value, taken);
  });
}
