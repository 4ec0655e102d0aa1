import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listPaths } from "@/lib/adapters/git/search";
import { mentionsOf } from "@/lib/engines/diagnosis/detect";
import { type Outcome, outcomeOf } from "@/lib/engines/harness/apply/outcome";
import type { Project, Suite } from "@/lib/engines/harness/apply/suites";
import { detectFor, manifestsAbove, textsOf } from "../diagnosis/plan";
import { commandOf, type Invoked, invokeRunner } from "./invoke";
import type { CommandSession, RecordedResult } from "./run";
import type { CommandSettings } from "./settings";

/** Else npx would download a tool that the project has not installed. */
export const NO_DOWNLOAD = { npm_config_yes: "false" };

/** What `suitesFor` needs to know of a commit, to say what runs these test files. */
export async function projectAt(ref: CommitRef, files: string[], settings: CommandSettings): Promise<Project> {
  const paths = await listPaths(ref);
  const [sources, manifests] = [new Map(await textsOf(ref, files)), await manifestsAbove(ref, files, paths)];
  const sourceOf = (file: string): string => sources.get(file) ?? "";
  return {
    paths,
    sourceOf,
    detect: (file) => detectFor({ file, source: sourceOf(file), paths, manifests }, settings),
    scriptOf: (folder) => mentionsOf(manifests.get(folder))[0],
  };
}

async function invoke(session: CommandSession, { runner, folder, command, selection }: Suite): Promise<Invoked> {
  if (!runner) {
    // Go counts its tests only when it is verbose.
    const env = { ...NO_DOWNLOAD, GOFLAGS: "-v" };
    return { result: await session.run({ words: command ?? [], folder, env }), readReports: async () => null };
  }
  const start = await commandOf(session, { runner, folder, command });
  return invokeRunner(session, { runner, folder }, (out) => {
    const { args, env, files } = runner.reporting(out);
    const added = args.filter((arg) => !start.includes(arg));
    return { args: [...start, ...added, ...selection], env: { ...NO_DOWNLOAD, ...env }, files };
  });
}

/** The caller has seen to the suite's clearance. Failures are traced to `files`. */
export async function runSuite(
  session: CommandSession,
  suite: Suite,
  files: string[],
): Promise<{ outcome: Outcome; result: RecordedResult }> {
  const { result, readReports } = await invoke(session, suite);
  const outcome = outcomeOf({ ...result, reports: (await readReports().catch(() => null)) ?? [] }, files);
  // Each checkout has its own path, which would make one failure look like two.
  const tidy = (text: string): string => session.hide(text).replaceAll(`${session.repository}/`, "");
  const failures = outcome.failures.map((one) => ({ ...one, name: tidy(one.name), message: tidy(one.message) }));
  return { outcome: { ...outcome, failures }, result };
}
