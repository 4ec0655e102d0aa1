import { changedPaths } from "@/lib/adapters/git/history";
import { unique, uniqueBy } from "@/lib/engines/collections";
import type { Outcome } from "@/lib/engines/verification/machine";
import { preflight } from "@/lib/engines/verification/preflight";
import { deriveFromCommands, deriveProbes } from "@/lib/engines/verification/probes/derive";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { assessImpact } from "../impact";
import { askForProbes } from "./more-probes";
import { note, stopped, type Turn } from "./turn";

/** Runs nothing of the repository's. */
export async function checkScope(turn: Turn): Promise<Outcome> {
  const { host, state } = turn;
  const { request, base, head } = state;
  const committed = base ? await changedPaths(host.gitDir, base, head) : [];
  const [issues, dirtyFiles] = [preflight(request, committed), (await host.dirtyFiles?.()) ?? {}];
  const changedFiles = unique([...committed, ...request.changedFiles]);
  note(turn, { issues, dirtyFiles, changedFiles });
  const [first, ...others] = issues.filter(({ severity }) => severity === "CRITICAL");
  if (first)
    return stopped(
      "pre-flight",
      first.message + (others.length > 0 ? ` And ${plural(others.length, "more file")}.` : ""),
    );
  const dirty = Object.keys(dirtyFiles).length;
  const recorded = `HEAD is ${shortCommit(head)}${dirty ? `, with ${plural(dirty, "uncommitted file")}` : ""}.`;
  return { type: "done", summary: `${plural(changedFiles.length, "changed file")}, none out of scope. ${recorded}` };
}

export async function plan(turn: Turn): Promise<Outcome> {
  const { host, state } = turn;
  const { request } = state;
  const impact = await assessImpact(host.gitDir, state);
  const probes = request.scenarios.length > 0 || impact.isInert ? deriveProbes(request) : deriveFromCommands(request);
  const scenarios = uniqueBy([...request.scenarios, ...probes, ...state.scenarios], ({ id }) => id);
  note(turn, { impact, scenarios });
  if (host.prober) await askForProbes(turn, host.prober);
  const reach = `${plural(impact.affected.length, "file")} affected, ${impact.uncovered.length} with no test.`;
  const derived = turn.state.scenarios.length - request.scenarios.length;
  return {
    type: "done",
    summary: `${reach} ${plural(request.scenarios.length, "scenario")} given, ${derived} derived.`,
  };
}
