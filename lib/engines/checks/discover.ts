import { commandLineOf } from "@/lib/formats/command-line";
import { type Check, type Discovery, STAGES } from "../audit/runs";
import { uniqueBy } from "../collections";
import { type Appraisal, appraise, type Candidate, type Duty } from "./appraise";
import { endToEndSupport } from "./end-to-end";
import type { RepositoryFiles } from "./files";
import { installsFor } from "./install";
import { projectsOf } from "./projects";
import { fromDefaults } from "./sources/defaults";
import { fromInstructions } from "./sources/instructions";
import { fromUmbrellas, fromUsualNames } from "./sources/targets";
import { fromWorkflows } from "./sources/workflows";
import { wordsToRun } from "./steps";

const lineOf = ({ step }: Candidate): string => commandLineOf(wordsToRun(step));

function isDone({ purpose, ecosystem }: Duty, folder: string, chosen: Appraisal[]): boolean {
  const isAlike = (duty: Duty): boolean =>
    duty.purpose === purpose && (!duty.ecosystem || !ecosystem || duty.ecosystem === ecosystem);
  return chosen.some(({ step, duties }) => (step.folder === "" || step.folder === folder) && duties.some(isAlike));
}

function addsTo(chosen: Appraisal[], { purpose, duties, step }: Appraisal): boolean {
  if (purpose === "umbrella" && chosen.some((other) => other.purpose === "umbrella")) return false;
  const own = duties.filter((duty) => duty.purpose === (purpose === "umbrella" ? "unit" : purpose));
  if (own.length === 0) return purpose === "umbrella" || !isDone({ purpose, ecosystem: null }, step.folder, chosen);
  return own.some((duty) => !isDone(duty, step.folder, chosen));
}

const checkOf = ({ purpose, step, reason }: Appraisal): Check => ({
  stage: purpose === "types" ? "lint" : purpose,
  words: wordsToRun(step),
  folder: step.folder,
  reason,
});

/** A later source only fills in what the earlier ones leave undone. */
export function discoverChecks(files: RepositoryFiles, missingInstallers: string[] = []): Discovery {
  const projects = projectsOf(files);
  const folders = ["", ...projects.map(({ folder }) => folder).filter(Boolean)];
  const sources = [
    ...fromInstructions(files),
    fromUmbrellas(files),
    fromWorkflows(files),
    ...folders.map((folder) => fromUsualNames(files, folder)),
    ...projects.map((project) => fromDefaults(files, project)),
  ];
  const chosen: Appraisal[] = [];
  const refused: Appraisal[] = [];
  // Within a source, a command that does it all comes first, and one for the whole repository before one for a part.
  const rank = ({ purpose, step }: Appraisal): number =>
    Number(purpose !== "umbrella") + 2 * Number(step.folder !== "");
  for (const source of sources) {
    const appraisals = source.flatMap((candidate) => appraise(files, candidate) ?? []);
    for (const appraisal of appraisals.sort((a, b) => rank(a) - rank(b))) {
      const isInProject =
        folders.includes(appraisal.step.folder) || !isDone({ purpose: "unit", ecosystem: null }, "", chosen);
      if (isInProject && addsTo(chosen, appraisal)) (appraisal.refusal ? refused : chosen).push(appraisal);
    }
  }

  const checks = uniqueBy(chosen, (one) => `${one.step.folder} ${lineOf(one)}`).map(checkOf);
  const installs =
    checks.length > 0 ? projects.flatMap((project) => installsFor(files, project, checks, missingInstallers)) : [];
  const endToEnd = chosen.find(({ duties }) => duties.some(({ purpose }) => purpose === "e2e"));
  return {
    checks: [...installs, ...checks].sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage)),
    refused: uniqueBy(refused, lineOf).map((one) => ({ command: lineOf(one), reason: one.refusal ?? "" })),
    e2e: endToEndSupport(files, endToEnd),
  };
}
