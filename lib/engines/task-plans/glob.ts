/** Stands for any run of the elements around it: characters in a name, or names in a path. */
const ANY_RUN = Symbol("any run");
type Sequence<T> = (T | typeof ANY_RUN)[];

/** One character, or a test for one. */
type Letter = string | RegExp;
/** The names of a path, for one way to read a glob's braces. */
export type Pattern = Sequence<Sequence<Letter>>;

const MOST_READINGS = 64;
const INNERMOST_CHOICE = /\{([^{}]*,[^{}]*)\}|@\(([^()]*)\)/;
/** Web frameworks put parameters in file names, as in `[slug]` or `[...rest].tsx`. Those are not classes of characters. */
const ROUTE_PARAMETER = /^\[\[?(\.\.\.)?[a-z_][\w=]+(-\w{2,})*\]\]?(\.|$)/i;
const TOKEN = /\*+|[?+!*]\([^()]*\)|\[[!^]?[^\]]+\]|./gsu;

function readingsOf(glob: string): string[] {
  let readings = [glob];
  while (readings.some((reading) => INNERMOST_CHOICE.test(reading))) {
    readings = readings.flatMap((reading) => {
      const [whole, commas, bars] = INNERMOST_CHOICE.exec(reading) ?? [];
      const choices = commas?.split(",") ?? bars?.split("|") ?? [];
      return whole ? choices.map((choice) => reading.replace(whole, () => choice)) : [reading];
    });
    // With too many to compare, it may be anything under its fixed start.
    if (readings.length > MOST_READINGS) return [`${glob.replace(/[^/]*(\{|@\().*/s, "")}**`];
  }
  return readings;
}

function classOf(token: string): RegExp {
  try {
    return new RegExp(token.replace(/^\[!/, "[^"));
  } catch {
    return /./s;
  }
}

function lettersOf(name: string): Sequence<Letter> {
  const parameter = ROUTE_PARAMETER.exec(name)?.[0] ?? "";
  const rest = (name.slice(parameter.length).match(TOKEN) ?? []).map((token) => {
    if (token === "?") return /./s;
    if (/^\*|^[?+!]\(/.test(token)) return ANY_RUN;
    return token.length > 1 && token.startsWith("[") ? classOf(token) : token;
  });
  return [...parameter, ...rest];
}

export const patternsOf = (glob: string): Pattern[] =>
  readingsOf(glob).map((reading) =>
    // A closing `**` is at least one name: `docs/**` does not match a file named `docs`.
    reading
      .replace(/(^|\/)\*\*$/, "$1**/*")
      .split("/")
      .map((name) => (name === "**" ? ANY_RUN : lettersOf(name))),
  );

export function isGlob(entry: string): boolean {
  if (!/[*?[{(]/.test(entry)) return false;
  const isFixed = (name: string): boolean => lettersOf(name).every((letter) => typeof letter === "string");
  return INNERMOST_CHOICE.test(entry) || !entry.split("/").every(isFixed);
}

/** Whether some sequence matches both. `reached[j]` says that the part of `a` read so far can end where `j` elements of `b` do. */
function canCoincide<T>(a: Sequence<T>, b: Sequence<T>, fit: (x: T, y: T) => boolean): boolean {
  let reached = [true];
  for (let i = 0; i <= a.length; i++) {
    const next: boolean[] = [];
    const x = a[i];
    for (let j = 0; j <= b.length; j++) {
      if (!reached[j]) continue;
      const y = b[j];
      if (x === ANY_RUN || y === ANY_RUN) {
        if (x !== undefined) next[j] = true;
        if (y !== undefined) reached[j + 1] = true;
      } else if (x !== undefined && y !== undefined && fit(x, y)) next[j + 1] = true;
    }
    if (x === undefined) break;
    if (next.length === 0) return false;
    reached = next;
  }
  return reached[b.length] === true;
}

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

function lettersFit(x: Letter, y: Letter): boolean {
  if (typeof x === "string") return typeof y === "string" ? x === y : y.test(x);
  return typeof y === "string" ? x.test(y) : PRINTABLE.some((letter) => x.test(letter) && y.test(letter));
}

/** Whether a path could match both, whether or not there is such a file yet. */
export const canMatchSamePath = (a: Pattern[], b: Pattern[]): boolean =>
  a.some((one) => b.some((other) => canCoincide(one, other, (x, y) => canCoincide(x, y, lettersFit))));
