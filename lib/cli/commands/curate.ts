import { setTimeout as sleep } from "node:timers/promises";
import { plural } from "@/lib/formats/text";
import type { PassStatus } from "@/lib/services/curation/pass-status";
import { ServiceError } from "@/lib/services/errors";
import { callServer, type ServerOptions } from "../api-client";
import { printResult } from "../output";

const POLL_MS = 300;
const MOST_POLLS = 2000;

export async function curate(
  task: string | undefined,
  options: ServerOptions & { set?: Record<string, string> },
): Promise<void> {
  let pass = await callServer<PassStatus>(options, "POST", "/passes", { task, settings: options.set });
  for (let polls = 0; pass.state === "draft" && polls < MOST_POLLS; polls++) {
    await sleep(POLL_MS);
    pass = await callServer<PassStatus>(options, "GET", `/passes/${pass.number}`);
  }
  if (pass.state === "failed" || pass.state === "needs_input") {
    throw new ServiceError(
      "blocked",
      `Proposal #${pass.number} could not be drafted. ${pass.state_reason} See ${pass.url}`,
    );
  }
  const outcome =
    pass.state === "draft"
      ? "is still being drafted"
      : `has ${plural(pass.items, "item")}, ${pass.refused} of them refused`;
  printResult(options, pass, () => [`Proposal #${pass.number} ${outcome}. Review it at ${pass.url}`]);
}
