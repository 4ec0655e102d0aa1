import { type Invocation, type Option, readCurl, sortOptions } from "./curl";

/** Programs whose arguments are an expression or a message, where order is meaning. */
const ORDER_MATTERS = new Set(["find", "test", "[", "[[", "echo", "printf", "expr", "ffmpeg", "convert"]);
const isFlag = (word: string | undefined): boolean => word !== undefined && /^--?[A-Za-z]/.test(word);

/** `switches` are flags that are known to take no value. */
export function readInvocation(words: string[], switches: ReadonlySet<string> = new Set()): Invocation {
  const [program = "", ...rest] = words;
  const curl = program === "curl" ? readCurl(words) : null;
  if (curl) return curl;
  if (ORDER_MATTERS.has(program)) return { program, options: [], operands: rest };

  // With no knowledge of the program, a flag is taken to own the word after it. That can miss a match, but not invent one.
  const options: Option[] = [];
  const operands: string[] = [];
  for (let at = 0; at < rest.length; at++) {
    const word = rest[at] ?? "";
    const equals = word.indexOf("=");
    if (word === "--") {
      operands.push(...rest.slice(at));
      break;
    }
    if (!isFlag(word)) operands.push(word);
    else if (equals !== -1) options.push({ name: word.slice(0, equals), value: word.slice(equals + 1) });
    else if (switches.has(word)) options.push({ name: word, value: null });
    else
      options.push({ name: word, value: isFlag(rest[at + 1]) || rest[at + 1] === "--" ? null : (rest[++at] ?? null) });
  }
  return { program, options: sortOptions(options), operands };
}
