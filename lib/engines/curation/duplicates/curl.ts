import { compareText } from "@/lib/formats/text";

export interface Option {
  name: string;
  value: string | null;
}

/** A program's arguments with flag spelling and order taken out. */
export interface Invocation {
  program: string;
  options: Option[];
  operands: string[];
}

const SHORT_WITH_VALUE: Record<string, string> = {
  A: "user-agent",
  b: "cookie",
  c: "cookie-jar",
  d: "data",
  D: "dump-header",
  e: "referer",
  E: "cert",
  F: "form",
  H: "header",
  K: "config",
  m: "max-time",
  o: "output",
  r: "range",
  T: "upload-file",
  u: "user",
  w: "write-out",
  x: "proxy",
  X: "request",
  z: "time-cond",
};
const SHORT_SWITCHES: Record<string, string> = {
  f: "fail",
  g: "globoff",
  G: "get",
  i: "include",
  I: "head",
  k: "insecure",
  L: "location",
  N: "no-buffer",
  O: "remote-name",
  s: "silent",
  S: "show-error",
  v: "verbose",
};
const LONG_SWITCHES = new Set([...Object.values(SHORT_SWITCHES), "compressed", "fail-with-body", "no-progress-meter"]);
const LONG_WITH_VALUE = new Set([
  ...Object.values(SHORT_WITH_VALUE),
  ...["cacert", "connect-timeout", "data-binary", "data-raw", "data-urlencode", "json", "key", "oauth2-bearer"],
  ...["resolve", "retry", "url"],
]);
const BODY_OPTIONS = new Set(["data", "data-binary", "data-raw", "data-urlencode", "json", "form"]);

export const isBodyOption = (name: string): boolean => BODY_OPTIONS.has(name);

/** The sort is stable and takes body options as one, since their order makes up the body. */
export function sortOptions(options: Option[]): Option[] {
  const rank = ({ name, value }: Option): string =>
    name === "header" ? `header ${value?.split(":")[0]}` : isBodyOption(name) ? "data" : name;
  return options.sort((a, b) => compareText(rank(a), rank(b)));
}

/** Null when there is a flag whose arity is not known here. */
export function readCurl(words: string[]): Invocation | null {
  const options: Option[] = [];
  const operands: string[] = [];
  for (let at = 1; at < words.length; at++) {
    const word = words[at] ?? "";
    if (word.startsWith("--")) {
      const name = word.slice(2);
      if (name === "url") operands.push(words[++at] ?? "");
      else if (LONG_WITH_VALUE.has(name)) options.push({ name, value: words[++at] ?? "" });
      else if (LONG_SWITCHES.has(name)) options.push({ name, value: null });
      else return null;
    } else if (word.startsWith("-")) {
      for (let letter = 1; letter < word.length; letter++) {
        const valued = SHORT_WITH_VALUE[word.charAt(letter)];
        const name = valued ?? SHORT_SWITCHES[word.charAt(letter)];
        if (!name) return null;
        options.push({ name, value: valued ? word.slice(letter + 1) || (words[++at] ?? "") : null });
        if (valued) break;
      }
    } else operands.push(word);
  }
  return { program: "curl", options: sortOptions(withMethod(options).map(withPlainHeader)), operands };
}

function withMethod(options: Option[]): Option[] {
  const has = (name: string): boolean => options.some((option) => option.name === name);
  if (has("request")) return options;
  const sendsBody = !has("get") && options.some(({ name }) => isBodyOption(name));
  const method = has("head") ? "HEAD" : has("upload-file") ? "PUT" : sendsBody ? "POST" : "GET";
  return [...options, { name: "request", value: method }];
}

function withPlainHeader(option: Option): Option {
  if (option.name !== "header") return option;
  return { ...option, value: option.value?.replace(/^([\w-]+):\s*/, (_, name) => `${name.toLowerCase()}: `) ?? null };
}
