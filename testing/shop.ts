import type { Files } from "./git-repository";
import type { Installation } from "./installation";
import { ORCHESTRATION_FILES, SPECS_FILES, TASK } from "./shop-files";
import { Team } from "./team";

// They are apart so that browser tests, which cannot load the services, can use them.
export * from "./shop-files";

/** Connects a workspace of its own. The given files are added to the shop's, or replace them. */
export function openShop(winnow: Installation, files: { specs?: Files; orchestration?: Files } = {}): Promise<Team> {
  return Team.connect(
    winnow,
    winnow.repository({ ...SPECS_FILES, ...files.specs }),
    winnow.repository({ ...ORCHESTRATION_FILES, ...files.orchestration }),
  );
}

/** The types of the events that have been added to the shop's task. */
export function writtenEvents(team: Team): string[] {
  const types = team.eventsOf(TASK).map(({ event_type }) => event_type);
  return types.filter((type) => type !== "task_created" && type !== "task_ready");
}
