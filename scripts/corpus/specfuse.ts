import type { Report } from "./report";
import { checkKnownAnswer } from "./specfuse-known-answer";
import { checkReplay } from "./specfuse-replay";

/** A real Specfuse deployment, with the pass that it really ran and the schemas of its makers. */
export async function checkSpecfuse(folder: string, report: Report): Promise<void> {
  await checkKnownAnswer(folder, report);
  await checkReplay(folder, report);
}
