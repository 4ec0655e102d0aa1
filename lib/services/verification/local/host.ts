import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withWorkbench } from "@/lib/adapters/commands/workbench";
import { isFinished } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import { reportOf } from "@/lib/engines/verification/report";
import type { Program } from "../../agents/hand-over";
import { machineVariables } from "../../checks/local";
import type { CycleHost } from "../cycle/host";
import { evidenceInFolder } from "../drive/evidence";
import { BUNDLE_FILE, REPORT_FILE, writeSaved } from "./output";
import { type BranchHolder, writeBundle } from "./repository";
import type { UsersCopy } from "./users-copy";

export interface LocalOptions {
  repo: string;
  rev: string;
  base?: string;
  out?: string;
  inPlace?: boolean;
  /** Lines for `sh`. */
  diagnose?: string;
  fix?: string;
  setUp?: string;
  env?: string[];
  agentEnv?: string[];
  /** In seconds. */
  timeLimit: number;
  onSave?(state: CycleState): void;
}

interface Place {
  out: string;
  key: string;
  name: string;
  holder: BranchHolder;
  copy: UsersCopy | null;
}

export const hasCommits = ({ head, startHead }: CycleState): boolean => head !== startHead;

export function localHost({ out, key, name, holder, copy }: Place, options: LocalOptions): CycleHost {
  const { gitDir, branchTip, moveBranch, dirtyFiles } = holder;
  const timeLimitMs = options.timeLimit * 1000;
  const variables = [...machineVariables(), ...(options.env ?? [])];
  const programOf = (role: "diagnose" | "fix"): Program | null => {
    const line = options[role];
    return line
      ? {
          name: `--${role}`,
          words: ["sh", "-c", line],
          variables: options.agentEnv ?? [],
          timeLimitMs,
          repository: name,
        }
      : null;
  };
  return {
    ...{ gitDir, branchTip, moveBranch, dirtyFiles, setUp: options.setUp },
    ...{ diagnoser: programOf("diagnose"), fixer: programOf("fix"), hasJudge: false },
    now: () => new Date(),
    async findFlags(base, head) {
      const { compareCommits } = await import("../../audit/change/compare");
      return (await compareCommits({ gitDir, base, head }, { approved: [] })).findings;
    },
    withBench: (commit, work) =>
      withWorkbench({ gitDir, commit }, { timeLimitMs, variables }, async (bench) => {
        await copy?.layOver(bench);
        return work(bench);
      }),
    async save(state) {
      if (isFinished(state)) await writeFile(join(out, REPORT_FILE), reportOf(state, Number.POSITIVE_INFINITY));
      await writeSaved(out, { key, state });
      options.onSave?.(state);
    },
    writeEvidence: (file, content) => evidenceInFolder(out)(file, Buffer.from(content)),
    readEvidence: ({ path }) => readFile(join(out, path)).catch(() => null),
    async cleanUp(state) {
      if (copy) return;
      const bundle = join(out, BUNDLE_FILE);
      // After a kill, the clone may be half gone.
      if (hasCommits(state) && !existsSync(bundle)) await writeBundle(gitDir, state.startHead, state.branch, bundle);
      await rm(gitDir, { recursive: true, force: true });
    },
  };
}
