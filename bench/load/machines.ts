import { importCommits } from "@/lib/adapters/git/import";
import { callServer, type ServerOptions, sendFiles } from "@/lib/cli/api-client";
import { planPath } from "@/lib/formats/paths";
import { isServiceError } from "@/lib/services/errors";
import { featureFiles } from "../workloads/feature-files";
import { SIZES } from "./scene";
import { type Tally, WrongAnswer } from "./tally";

export const UPLOAD_JOB = "load";
export const EVERY_MS = { upload: 15_000, push: 30_000 };
const RETRY_MS = 2000;
const AUTHOR = { name: "Bench", email: "bench@example.com" };

function blameServer(error: unknown): never {
  throw isServiceError(error) ? new WrongAnswer(error.message) : error;
}

export interface Machines {
  /** As a CI job would, it tries again until it is answered. */
  upload(): Promise<void>;
  /** Edits a plan, and asks for a scan. */
  push(): Promise<void>;
}

export function createMachines(api: ServerOptions, specs: string, reports: string[], tally: Tally): Machines {
  let [builds, pushes] = [0, 0];
  return {
    async upload() {
      const build = String(++builds);
      const send = (): Promise<object> =>
        sendFiles<object>(api, "/results", { job: UPLOAD_JOB, build }, reports).catch(blameServer);
      do {
        if (await tally.request("Upload", send)) return void tally.uploads.push(build);
      } while (await tally.wait(RETRY_MS));
    },
    async push() {
      const { id, plan } = featureFiles(SIZES.plans - 1 - (++pushes % 100));
      const files = { [planPath(id)]: `${plan}\nRead again in round ${pushes}.\n` };
      const commit = { message: "Add a note", author: AUTHOR, date: new Date(), files };
      await importCommits(specs, { branch: "main", isNew: false }, [commit]);
      await tally.request("Scan request", () => callServer(api, "POST", "/scans").catch(blameServer));
    },
  };
}
