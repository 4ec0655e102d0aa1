import type { Candidate } from "../appraise";
import { INSTRUCTIONS, type RepositoryFiles } from "../files";
import { stepsIn } from "../steps";

const FENCE = /^\s*(?:```|~~~)/;
const CODE_SPAN = /(?<!`)`+([^`]+)`+/g;
/** One word in a sentence is more often the name of a tool. */
const IS_COMMAND = /\S[ /]\S|^pytest$/;
const WARNS_OFF = /\b(?:never|do not|don't|avoid|instead of|rather than|not|deprecated|no longer)\b[^.;:,]*$/i;
const LONGEST_CLAUSE = 500;

function candidatesIn(path: string, text: string): Candidate[] {
  let isFenced = false;
  let folder = "";
  return text.split(/\r?\n/).flatMap((line, index) => {
    if (FENCE.test(line)) [isFenced, folder] = [!isFenced, ""];
    const isCode = isFenced || /^(?: {3,}|\t|\$ )[^\s`*-][^`]*$/.test(line);
    const spans = [...line.matchAll(CODE_SPAN)].filter(
      ({ index: at, 1: code = "" }) =>
        IS_COMMAND.test(code) && !WARNS_OFF.test(line.slice(Math.max(0, at - LONGEST_CLAUSE), at)),
    );
    const scripts = isCode ? [line] : spans.map(([, code = ""]) => code);
    const steps = scripts.flatMap((script) => stepsIn(script.replace(/^\s*[$>] /, ""), folder));
    if (isFenced) folder = /^\s*(?:\$ )?cd ([\w./-]+?)\/?\s*$/.exec(line)?.[1] ?? folder;
    // `<file>` reads as a redirection.
    return steps.flatMap((step) => (step.isPiped ? [] : { step, reason: `${path} gives it, on line ${index + 1}.` }));
  });
}

/** The commands that the repository tells its contributors and agents to run, a list for each file. */
export const fromInstructions = ({ texts }: RepositoryFiles): Candidate[][] =>
  INSTRUCTIONS.flatMap((pattern) => [...texts].filter(([path]) => pattern.test(path))).map(([path, text]) =>
    candidatesIn(path, text),
  );
