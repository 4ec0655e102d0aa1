import { wordsOf } from "@/lib/formats/command-line";
import { fileNameOf } from "@/lib/formats/file-paths";
import { isTestFile } from "../../diagnosis/locate";
import { LISTED } from "./listed-commands";

type Objection = { verdict: "confirm" | "never"; reason: string };
export type Clearance = { verdict: "runs" } | Objection;

const SHIPPING_WORD =
  /(?:^|[^a-z])(?:(?:re|un|pre|post)?(?:deploy|publish)(?!able)|(?:release|upload|push|jib)(?![a-z]))/i;
const SHIPPING_PROGRAM =
  /^(?:terraform|tofu|pulumi|kubectl|helm|vercel|netlify|twine|goreleaser|gh-pages|ansible.*|scp|rsync|ssh|codecov|coveralls|gcloud|gsutil)$/;
const SHIPPING_LINE = /^(?:aws|az|gh|(?:npm|pnpm|yarn|lerna|changeset) version|make (?:un)?install)(?= |$)/;
const DESTROYING_PROGRAM =
  /^(?:rm|rmdir|rimraf|unlink|shred|dd|mkfs.*|truncate|dropdb|sudo|doas|p?kill|killall|shutdown|reboot)$/;
const DESTROYING_LINE =
  /\bgit\b.* (?:clean|reset|restore|checkout)\b| -delete\b|\b(?:db|ecto|migrate|schema)[:. ](?:drop|reset|fresh)\b|\b(?:destroy|prune|flushall)\b|\bdrop (?:table|database|schema)\b|\bdelete from\b/i;
/** A place outside the checkout, an address, a file of more arguments, or something meant for a shell. */
const FAR_OR_ACTIVE = /(?:^|=)[/~@]|(?:^|[/=])\.\.(?:\/|$)|:\/\/|`|\$\(/;
const TAKES_A_SCRIPT = /^(?:-[a-z]*c|--call|--?(?:tool)?exec)$/;
const TAKES_A_FILTER = /^(?:-[kt]|-run|--tests|--grep|--test-?name-?pattern)$/i;

const never = (reason: string): Objection => ({ verdict: "never", reason });

/** A test may well be named after deploying. */
const namesTests = (word: string, previous = ""): boolean =>
  isTestFile(word.split("::")[0] ?? "") ||
  /(?:^|\/)(?:tests?|specs?)\/[^.]*$/.test(word) ||
  TAKES_A_FILTER.test(previous);

/** Whether the words deploy, publish or destroy. */
export function harmOf(words: string[]): Objection | null {
  const acting = words
    .flatMap((word) => /^(--?[\w.-]+)=(.*)$/.exec(word)?.slice(1) ?? word)
    .filter((word, index, all) => !namesTests(word, all[index - 1]) && !/^(?:--release|-Dtest)$/.test(word));
  for (const [index, word] of acting.entries()) {
    const inner = TAKES_A_SCRIPT.test(acting[index - 1] ?? "") ? judgeCommand(word) : null;
    if (inner?.verdict === "never") return inner;
    const program = fileNameOf(word).replace(/@.*/, "");
    if (DESTROYING_PROGRAM.test(program)) return never(`${program} is destructive`);
    if (SHIPPING_PROGRAM.test(program) || SHIPPING_WORD.test(word)) return never(`${word} deploys or publishes`);
  }
  const shipping = SHIPPING_LINE.exec(acting.join(" "));
  if (shipping) return never(`${shipping[0]} deploys or publishes`);
  const destroying = DESTROYING_LINE.exec(acting.join(" "));
  return destroying && never(`${destroying[0].trim()} is destructive`);
}

/** Why the command is not one of the list with plain arguments. Null if it is. */
function departureOf(words: string[]): string | null {
  for (const { starts, flags, picks = () => true } of LISTED) {
    const start = starts.map((text) => text.split(" ")).find((own) => own.every((word, at) => words[at] === word));
    if (!start) continue;
    const isPlain = (word: string, index: number): boolean =>
      !FAR_OR_ACTIVE.test(word) && (word.startsWith("-") ? flags.test(word) : picks(word, words[index - 1] ?? ""));
    const odd = words.find((word, index) => index >= start.length && !isPlain(word, index));
    return odd === undefined ? null : `${odd} is not a plain argument`;
  }
  return "it is not one of the test commands that run unasked";
}

/** Reasons are clauses, to follow "because". */
export function judgeCommand(line: string): Clearance {
  const words = /[\n\r\0]/.test(line.trim()) ? null : wordsOf(line);
  if (!words) return never("it needs a shell, for a pipe, a redirection, a variable, a pattern or a second command");
  if (words.length === 0) return never("it is empty");
  const reason = departureOf(words);
  return reason === null ? { verdict: "runs" } : (harmOf(words) ?? { verdict: "confirm", reason });
}
