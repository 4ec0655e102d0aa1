import { isTestFile } from "@/lib/engines/diagnosis/locate";
import { reachOf, type Suite, suitesFor, typedSuite } from "@/lib/engines/harness/apply/suites";
import type { CommandSettings } from "../../commands/settings";
import { projectAt } from "../../commands/suites";
import type { StoredEdit } from "../../proposals/applied";
import { basisOf, requestOf } from "../basis";
import { targetsOf } from "./change";
import type { Work } from "./state";

export interface Choice {
  suites: Suite[];
  isWide: boolean;
  /** Test files that no command is known to run. */
  unknown: string[];
}

export async function chooseSuites(
  { proposal, base }: Work,
  edits: StoredEdit[],
  settings: CommandSettings,
): Promise<Choice> {
  const pathsWhere = (isDeleted: boolean): string[] =>
    edits.flatMap(({ path, content }) => ((content === null) === isDeleted ? path : []));
  const [targets, deleted] = [targetsOf(proposal), pathsWhere(true)];
  const reach = reachOf({ targets, edited: pathsWhere(false), deleted, helpers: basisOf(proposal)?.helpers ?? [] });
  const { isWide } = reach;
  const { testCommand } = requestOf(proposal);
  const typed = testCommand ? [typedSuite(testCommand, settings.folder, deleted)] : [];
  if (testCommand && !isWide) return { suites: typed, isWide, unknown: [] };

  const files = reach.files.filter((file) => targets.includes(file) || isTestFile(file));
  const { suites, unknown } = suitesFor({ files, isWide }, deleted, await projectAt(base, files, settings));
  return {
    suites: [...typed, ...suites.filter(({ line, folder }) => line !== typed[0]?.line || folder !== settings.folder)],
    isWide,
    unknown: testCommand ? [] : unknown.filter((file) => targets.includes(file)),
  };
}
