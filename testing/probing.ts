import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withWorkbench } from "@/lib/adapters/commands/workbench";
import type { ScenarioResult } from "@/lib/engines/verification/model";
import { deriveProbes } from "@/lib/engines/verification/probes/derive";
import type { VerificationRequest } from "@/lib/formats/verification/model";
import { runScenario } from "@/lib/services/verification/drive/scenario";
import { withStage } from "@/lib/services/verification/drive/stage";
import { runProbe } from "@/lib/services/verification/probe/run";
import { type Files, GitRepository } from "./git-repository";

interface Probed {
  /** The request's own scenarios, before the probes and after them. */
  own: ScenarioResult[];
  probes: ScenarioResult[];
}

/** Commits the files, starts their application, and runs the derived probes that are wanted. */
export async function probeFiles(files: Files, request: VerificationRequest, wanted = /./): Promise<Probed> {
  const scratch = mkdtempSync(join(tmpdir(), "winnow-test-"));
  try {
    const repository = new GitRepository(scratch, false);
    const ref = { gitDir: repository.location, commit: repository.commit(files) };
    return await withWorkbench(ref, { timeLimitMs: 120_000 }, (bench) =>
      withStage(bench, { app: request.app, round: 0, keepEvidence: async () => {} }, async (stage) => {
        const probed: Probed = { own: [], probes: [] };
        const runOwn = async (): Promise<void> => {
          for (const scenario of request.scenarios) probed.own.push(await runScenario(stage, scenario));
        };
        await runOwn();
        for (const probe of deriveProbes(request))
          if (wanted.test(probe.id)) probed.probes.push(await runProbe(stage, probe));
        await runOwn();
        return probed;
      }),
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
