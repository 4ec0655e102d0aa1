/** Gives whole numbers below a bound. */
export type Random = (below: number) => number;

/** Equal texts give equal numbers, so any one case can be made again without those before it. */
export function randomFor(seed: string): Random {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16_777_619), 2_166_136_261);
  return (below) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 4) % below;
  };
}

export const pick = <T>(random: Random, items: T[]): T => items[random(items.length)] as T;

const MARKS = [..." \t\n\r\0\"'`\\/<>[]{}()#*_~|&!-:;,.=$%?@1a\u00A0\u2028\uFEFF\uD800😀"];
const PHRASES = [
  ...["\r\n", "- ", ": ", "? ", "> ", "# ", "a/", "a.", "a ", "1.", "**", "*a", "~~", "../", "/*", "${", "$(", "{{"],
  ...["---\n", "```\n", "<!--", "<![CDATA[", "]]>", "<a>", "</a>", "&#x110000;", "\\u12", '{"a":', "[a](", "<<A\n"],
];
const VALUES = [
  ...[
    "",
    "null",
    "true",
    "-1",
    "0",
    "1e999",
    "99999999999999999999",
    "[]",
    "{}",
    "[null]",
    "[[]]",
    '""',
    '"/"',
    '".."',
  ],
  ...['{"toString":1}', '[{"toString":1}]', "__proto__", '"__proto__"', "constructor", '"constructor"', "toString"],
  ...["&a [*a]", "&a {a: *a}", "*a", "!!binary a", "!!set {a}", "{<<: 1}", "2026-13-45T99:00:00Z"],
];
const TOKEN = /"[^"\n]*"|\[[^[\]\n]*\]|\{[^{}\n]*\}|(?<=: )[^\n"[{]+$|[\w.-]+/gm;

type Damage = (text: string, random: Random) => string;

const spliced = (text: string, at: number, length: number, added: string): string =>
  text.slice(0, at) + added + text.slice(at + length);

/** Of a word, a string or a value, or of nothing where the text has none. */
function someToken(text: string, random: Random): { at: number; token: string } {
  const match = pick(random, [...text.matchAll(TOKEN)]) as RegExpExecArray | undefined;
  return { at: match?.index ?? 0, token: match?.[0] ?? "" };
}

function replaceToken(text: string, random: Random, value: string): string {
  const { at, token } = someToken(text, random);
  return spliced(text, at, token.length, value);
}

function editLines(text: string, random: Random, copies: number, removed: number): string {
  const lines = text.split("\n");
  return lines.toSpliced(random(lines.length), removed, ...Array(copies).fill(pick(random, lines))).join("\n");
}

const SLIPS: Damage[] = [
  (text, random) => spliced(text, random(text.length + 1), random(2), pick(random, [...MARKS, ...PHRASES])),
  (text, random) => spliced(text, random(text.length + 1), 1 + random(12), ""),
  (text, random) => replaceToken(text, random, pick(random, VALUES)),
  (text, random) => replaceToken(text, random, pick(random, VALUES)),
  (text, random) => replaceToken(text, random, someToken(text, random).token),
  (text, random) => editLines(text, random, random(2), random(2)),
  (text, random) => (random(3) ? editLines(text, random, 0, 1) : text.slice(0, random(text.length + 1))),
];

/** One to three small faults. */
export function mutate(text: string, random: Random): string {
  return Array.from({ length: 1 + random(3) }).reduce<string>((now) => pick(random, SLIPS)(now, random), text);
}

const NESTS = ["[|]", "(|)", '{"a":|}', "<a>|</a>", "f(|)", "- |", "> |", "!|", "|.a", "|+1", "|()", "{|}", "a = |"];

const aliasLevel = (level: number): string => `&l${level + 1} [${Array(9).fill(`*l${level}`).join(", ")}]`;
const ALIAS_BOMB = `[&l0 a, ${Array.from({ length: 12 }, (_, level) => aliasLevel(level)).join(", ")}]`;

/** Adds about `size` characters, in a way that makes a careless reader backtrack, recurse or compare all pairs. */
export function inflate(text: string, random: Random, size: number): string {
  const times = (unit: string): number => Math.ceil(size / (unit.length || 1));
  const { at, token } = someToken(text, random);
  const place = pick(random, [at, at + token.length, at + 1, random(text.length + 1)]);
  const runOf = (unit: string): string => spliced(text, place, 0, unit.repeat(times(unit)));
  const lines = text.split("\n");
  const line = random(lines.length);
  const block = lines.slice(line, line + 1 + random(3) ** 2).join("\n");
  const numbered = (_: unknown, index: number): string => block.replace(/[A-Za-z]\w*/, `$&${index}`);
  const [open = "", close = ""] = pick(random, NESTS).split("|");
  const depth = times(open + close);
  return pick(random, [
    () => runOf(pick(random, [" ", " ", "\n", "a", "1", "-"])),
    () => runOf(pick(random, MARKS)),
    () => runOf(pick(random, PHRASES)),
    () => runOf(text.slice(place, place + 1 + random(12))),
    () => lines.toSpliced(line, 0, ...Array(times(block + 1)).fill(block)).join("\n"),
    () => lines.toSpliced(line, 0, ...Array.from({ length: times(block + 1) }, numbered)).join("\n"),
    () => spliced(text, at, token.length, random(4) ? open.repeat(depth) + token + close.repeat(depth) : ALIAS_BOMB),
  ])();
}
