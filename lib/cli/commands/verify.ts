import type { CycleState } from "@/lib/engines/verification/model";
import { verdictOf } from "@/lib/engines/verification/verdict";
import { decodeText } from "@/lib/formats/text";
import { readRequest } from "@/lib/formats/verification/read";
import { ServiceError } from "@/lib/services/errors";
import { readAtMost } from "@/lib/services/read-at-most";
import type { LocalOptions } from "@/lib/services/verification/local/host";
import { verifyLocally } from "@/lib/services/verification/local/verify";
import { readInput } from "../input";
import { printResult } from "../output";
import { verifyDocument, verifyLines } from "../verify-output";

/** Room for the longest request in any encoding. */
const MOST_MEGABYTES = 2;

function showProgress(): (state: CycleState) => void {
  let shown = 0;
  return ({ phases, phase, round }) => {
    if (phases.length !== shown && process.stderr.isTTY)
      process.stderr.write(`${phase}${round ? `, fix ${round}` : ""}\n`);
    shown = phases.length;
  };
}

export async function verify(file: string, options: LocalOptions & { json?: boolean }): Promise<void> {
  if (options.diagnose && !options.fix)
    throw new ServiceError("invalid", "--diagnose needs --fix: a diagnosis is made for a fix.");
  const bytes = await readInput(file, (chunks) => readAtMost(chunks, MOST_MEGABYTES, "The request"));
  const request = readRequest(decodeText(bytes).text);
  if (!request.ok)
    throw new ServiceError("invalid", `${file}:${request.problems[0]?.line}: ${request.problems[0]?.message}`);
  const cycle = await verifyLocally(request.value, { ...options, onSave: showProgress() });
  printResult(options, verifyDocument(cycle), () => verifyLines(cycle));
  const verdict = verdictOf(cycle.state);
  process.exitCode = Number(verdict !== "APPROVE" && verdict !== "COMMENT");
}
