const CODE_SPAN = /^(`+)(?!`)(.*?[^`])\1(?!`)/s;
const WRAPPED = /^(?:\*\*(?![/.])(.+?)(?<!\/)\*\*|\[([^\]]+)\]\([^()]*\)(?![/\w])|"([^"]+)"|'([^']+)')(?=$|[\s,:;.])/;
const BARE_WORD = /^(?:\{[^{}]*\}|[^\s,;])+/;
const SEPARATOR = /^(?:\s*[,;]\s*(?:and |or )?|\s+(?:and|or|->|→)\s+)/;
const NOTE = /^(?:$|[,;]|\s+(?:[-–—#(|]|\/\/))/;
const PROHIBITION =
  /^(?:(?:do not|don['’]t|never|must not) (?:touch|modify|change|edit|alter|delete)(?: or \w+)?|no (?:changes?|edits?|modifications?)|nothing|anything|touch|modify|change|edit)(?: (?:the|any|anything|files?|to|in|under|inside))* /i;
const CHANGE_MARK = /^(?:[AMDR]|(?:[Nn]ew|[Aa]dded|[Mm]odified|[Dd]eleted|[Rr]enamed):)\s+/;

export const saysNone = (text: string): boolean => /^[(_*]*(?:none|n\/a|nothing|-)[.)_*]*$/i.test(text);

const looksLikePath = (word: string): boolean => /[/\\*]|\.\w+$/.test(word) && !/^(?:e\.g|i\.e|and\/or)$/i.test(word);

/** The code span that a text starts with, and what follows it. */
export function leadingCode(text: string): { code: string; rest: string } | null {
  const [whole, , code = ""] = CODE_SPAN.exec(text) ?? [];
  return whole ? { code: code.trim(), rest: text.slice(whole.length) } : null;
}

export function codeSpan(text: string): string {
  const ticks = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return text.includes("`") ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

function leadingPath(text: string, mayBeWord: boolean): { path: string; rest: string } | null {
  const span = leadingCode(text);
  if (span) return { path: span.code, rest: span.rest };
  const [wrapped, ...groups] = WRAPPED.exec(text) ?? [];
  const inner = groups.find(Boolean);
  if (wrapped && inner) {
    const path = leadingCode(inner)?.code ?? inner;
    return mayBeWord && (looksLikePath(path) || !path.includes(" "))
      ? { path, rest: text.slice(wrapped.length) }
      : null;
  }
  const word = (/^\S*\/[^\s./*]+(?: [\w-]+){1,3}\.\w+(?=$| [-–—(])/.exec(text) ?? BARE_WORD.exec(text))?.[0] ?? "";
  const [path, rest] = [word.replace(/(?<=[^.])[.:]$/, "").replace(/\\([*_[\]])/g, "$1"), text.slice(word.length)];
  return looksLikePath(path) || (mayBeWord && path && NOTE.test(rest)) ? { path, rest } : null;
}

/** The paths that an item starts with. A path in the note after them is only mentioned, so it does not count. */
export function pathsIn(item: string, isListed = true): string[] {
  const paths: string[] = [];
  let text = item.replace(CHANGE_MARK, "").replace(PROHIBITION, "");
  for (let mayBeWord = isListed && text === item; ; mayBeWord = false) {
    const found = leadingPath(text, mayBeWord || /^(?:[A-Z]\w*file|LICENSE|README)\b/.test(text));
    if (!found) return paths;
    paths.push(found.path);
    const [separator] = SEPARATOR.exec(found.rest) ?? [];
    if (!separator) return paths;
    text = found.rest.slice(separator.length);
  }
}
