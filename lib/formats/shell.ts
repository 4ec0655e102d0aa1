import { parse } from "shell-quote";

export interface Redirect {
  operator: string;
  target: string;
}

/** One program with its arguments, and the operator (`|`, `&&`, `&`, a bracket) that follows it. */
export interface SimpleCommand {
  words: string[];
  redirects: Redirect[];
  followedBy: string;
}

/** Stands before a variable that the shell would expand, which tells `"$ID"` from `'$ID'`. */
export const VARIABLE_MARK = "\uE000";

// The tokeniser takes a line break for a space, and a # inside a word for a comment. These carry both past it.
const LINE_BREAK = "\uE001";
const HASH = "\uE002";
const REDIRECT = /^(?:&?>>?|>[&|]|<{1,3}|<<-|<[&>])$/;

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(["']?)(\w{1,100})\1([^\n]{0,1000})\n(.*?)(?:\n[ \t]*\2(?=\r?\n|$)|$)/gs;

/** The tokeniser would read a here-document as more commands, and lose its quotes. As a here-string it stays one word. */
function withoutHereDocuments(line: string): string {
  return line.replace(HERE_DOCUMENT, (_, quote: string, _name, restOfLine: string, body: string) => {
    const expands = quote === "" && body.includes("$") ? VARIABLE_MARK : "";
    return `<<< '${expands}${body.replaceAll("'", `'"'"'`)}'${restOfLine}`;
  });
}

/** An assignment means the same with these quotes or without, and the tokeniser would not look inside them. */
const QUOTED_CAPTURE = /^([ \t]*(?:export )?\w+=)"(\$\(.{0,5000}?\))"(?=[ \t]*(?:$|;|&&|\|\|))/gms;

/** Splits a command line as a shell would. One that cannot be split is kept as a single word. */
export function parseShell(line: string): SimpleCommand[] {
  const marked = withoutHereDocuments(line)
    .trim()
    .replace(QUOTED_CAPTURE, "$1$2")
    .replace(/\\\r?\n/g, " ")
    .replace(/\r?\n/g, ` ${LINE_BREAK} `)
    .replace(/(?<=\S)#/g, HASH);
  try {
    return group(tokensOf(marked));
  } catch {
    return [{ words: [line], redirects: [], followedBy: "" }];
  }
}

type ShellToken = string | { op: string };

function tokensOf(marked: string): ShellToken[] {
  return parse(marked, (name) => `${VARIABLE_MARK}{${name}}`).flatMap((token): ShellToken[] => {
    if (token === LINE_BREAK) return [{ op: ";" }];
    if (typeof token === "string") return [restore(token)];
    if ("pattern" in token) return [restore(token.pattern)];
    if (!("comment" in token)) return [token];
    const nextLine = token.comment.indexOf(LINE_BREAK);
    return nextLine === -1 ? [] : tokensOf(token.comment.slice(nextLine));
  });
}

const restore = (word: string): string => word.replaceAll(` ${LINE_BREAK} `, "\n").replaceAll(HASH, "#");

function group(tokens: ShellToken[]): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], redirects: [], followedBy: "" };
  let redirect: string | null = null;
  const isEmpty = (): boolean => current.words.length + current.redirects.length === 0;

  for (const token of tokens) {
    if (typeof token === "string") {
      if (redirect) current.redirects.push({ operator: redirect, target: token });
      else current.words.push(token);
      redirect = null;
    } else if (REDIRECT.test(token.op)) redirect = token.op;
    else if (token.op !== ";" || !isEmpty()) {
      commands.push({ ...current, followedBy: token.op === ";" ? "" : token.op });
      current = { words: [], redirects: [], followedBy: "" };
    }
  }
  return isEmpty() ? commands : [...commands, current];
}
