import { commandLineOf } from "@/lib/formats/command-line";
import { fileNameOf } from "@/lib/formats/file-paths";
import { harmOf } from "../harness/apply/guard";
import { callOf, type Expansion, expand } from "./expand";
import { inside, pathsUnder, type RepositoryFiles } from "./files";
import { needsShell, type Step } from "./steps";
import { bareLine, type Ecosystem, isTesting, type Purpose, purposeOfName, toolOf } from "./tools";

/** A command that some file puts forward. */
export interface Candidate {
  step: Step;
  reason: string;
}

export interface Duty {
  purpose: Purpose;
  /** Null where only a name says what it does. */
  ecosystem: Ecosystem | null;
}

export interface Appraisal extends Candidate {
  purpose: Purpose | "umbrella";
  /** All that it is seen to do. */
  duties: Duty[];
  /** Why it may not run, as a clause. */
  refusal: string | null;
}

const SAYS_ONLY = /^(?:echo|printf|true|:|exit|set|fi|done|\})$/;
const NEVER_ENDS = /^(?:--watch(?:All)?|--ui|--inspect-brk|--looponfail|nodemon)$/;
const REWRITES_EXPECTATIONS = /^(?:--?update|--updateSnapshot|--(?:test-)?update-snapshots|--snapshot-update)$/;
const REWRITES_CODE = /^--(?:fix|write|apply)$/;
const ONLY_AN_EXAMPLE = /^--(?:help|version)$|[<>[\]*…]|^\.\.\.$|path\/to/;
const PICKS_TESTS =
  / (?:-[ktg]|-run|-bench|--grep|--tests?(?= \w)|--test-?name-?pattern|-Dtest|--lf|-pl|--projects?|--shard|--collect-only)(?:[ =]|$)|::/i;
const WHOLE_SUITE = /^(?:\.\/)?(?:\.{1,3}|(?:tests?|specs?|src)(?:\/(?:unit|integration|e2e))?\/?(?:\.\.\.)?)?$/;

/** A build clears its own output, in a checkout that is thrown away. */
function clearsOwnFiles(words: string[]): boolean {
  const [program = "", ...rest] = bareLine(words).split(" ");
  const isInside = (word: string): boolean => /^[\w.*{-][\w.*/{},-]*$/.test(word) && !/\.\.|^-(?:exec|ok)/.test(word);
  return /^(?:rm|rmdir|rimraf|find)$/.test(program) && rest.every(isInside);
}

/** Why a command, or anything that it starts, may not run. */
export function refusalOf(files: RepositoryFiles, step: Step): string | null {
  for (const { words } of expand(files, step).all) {
    if (SAYS_ONLY.test(words[0] ?? "") || clearsOwnFiles(words)) continue;
    const isRunner = toolOf(words)?.purpose === "unit";
    const harm = harmOf(words)?.reason;
    if (harm) return harm.replace(/^(.{60}).{30,}(?= deploys)/s, "$1…");
    if (words.some((word) => NEVER_ENDS.test(word))) return `${commandLineOf(words)} does not end`;
    if (isRunner && words.some((word) => REWRITES_EXPECTATIONS.test(word) || (word === "-u" && words.includes("jest"))))
      return `${commandLineOf(words)} rewrites what the tests expect`;
  }
  return null;
}

/** An example of running one file or one test is not how the repository is verified. */
function isPartial(words: string[]): boolean {
  const line = bareLine(words);
  const isPath = (word: string, at: number, all: string[]): boolean =>
    at > 0 &&
    /\/|\.\w+$/.test(word) &&
    !/^-|=/.test(word) &&
    !/^-(?:-config|c|s|-settings|f|-file)$/.test(all[at - 1] ?? "");
  return (
    PICKS_TESTS.test(line) ||
    line
      .split(" ")
      .filter(isPath)
      .some((path) => !WHOLE_SUITE.test(path))
  );
}

function isAtHand({ paths }: RepositoryFiles, { words: [program = ""], folder }: Step): boolean {
  const isInstalled = /node_modules|venv/.test(program) || fileNameOf(program) === program;
  const isThere = folder === "" || paths.some((path) => path.startsWith(`${folder}/`));
  return isThere && (isInstalled || paths.includes(inside(folder, program)));
}

/** Without `./...`, Go tests the top package alone. */
const missesGoPackages = (files: RepositoryFiles, { words, folder }: Step): boolean =>
  bareLine(words).startsWith("go test") &&
  !words.includes("./...") &&
  pathsUnder(files, folder).some((path) => /\/.*_test\.go$/.test(path));

/** The tools that it comes to say most. The names of the scripts on the way stand in for tools that are not known. */
function dutiesOf(files: RepositoryFiles, { all }: Expansion): Duty[] {
  const seen: Duty[] = all.flatMap((step) => (callOf(files, step)?.body ? [] : (toolOf(step.words) ?? [])));
  const named = all.flatMap((step) => purposeOfName(callOf(files, step)?.name ?? "") ?? []);
  const unseen = named.flatMap((purpose) =>
    purpose === "umbrella" || seen.some((duty) => duty.purpose === purpose) ? [] : { purpose, ecosystem: null },
  );
  return [...seen, ...unseen];
}

/** One that only fails is a failing check, unless it is a placeholder such as `npm init` writes. */
function isIdle(commands: string[][]): boolean {
  const fails = commands.some(([program, code]) => program === "exit" && Number(code) > 0);
  const isPlaceholder = /\bno tests?\b/i.test(commands.flat().join(" "));
  return commands.every(([program = ""]) => SAYS_ONLY.test(program)) && (!fails || isPlaceholder);
}

/** Null for what is no check, or cannot be run as it is written. */
export function appraise(files: RepositoryFiles, candidate: Candidate): Appraisal | null {
  const { step } = candidate;
  if (needsShell(step) || step.words.some((word) => ONLY_AN_EXAMPLE.test(word)) || !isAtHand(files, step)) return null;
  const call = callOf(files, step);
  if (call && (!call.body || call.rest.length > 0)) return null;
  const named = call ? purposeOfName(call.name) : toolOf(step.words)?.purpose;
  if (!named || (isTesting(named) && (isPartial(step.words) || missesGoPackages(files, step)))) return null;

  const expansion = expand(files, step);
  const all = dutiesOf(files, expansion);
  const hasTests = all.some((duty) => isTesting(duty.purpose));
  const purpose = named === "umbrella" && !hasTests && (all.length > 0 || call?.name === "check") ? "lint" : named;
  const isHigherLayer = purpose === "integration" || purpose === "e2e";
  const duties = all.map((duty) => (isHigherLayer && duty.purpose === "unit" ? { ...duty, purpose } : duty));

  const words = expansion.leaves.map((leaf) => leaf.words);
  const fixes = purpose === "lint" && words.flat().some((word) => REWRITES_CODE.test(word));
  const unfit = isIdle(words) ? "it runs nothing" : fixes ? "it rewrites the code that it checks" : null;
  return { ...candidate, purpose, duties, refusal: refusalOf(files, step) ?? unfit };
}
