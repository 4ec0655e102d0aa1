import { expect } from "vitest";
import { LIVE } from "@/lib/services/delivery/operation";
import { connectWorkspace } from "@/lib/services/workspaces/connect";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import { type GitRepository, plainGit } from "./git-repository";
import type { Installation } from "./installation";
import * as shop from "./shop";
import { Team } from "./team";
import type { TestForge, TestRepository } from "./test-forge";

export interface HostedShop {
  team: Team;
  specs: TestRepository;
  logs: TestRepository;
  issue: number;
  appendToLog(lines: string): Promise<void>;
}

/** The shop on a forge, with its task's issue in the specs repository. */
export async function openHostedShop(winnow: Installation, forge: TestForge): Promise<HostedShop> {
  const create = (name: string, from: GitRepository): Promise<TestRepository> =>
    forge.createRepository(name, { private: true, from: from.location });
  const specs = await create("shop/specs", winnow.repository(shop.SPECS_FILES));
  const issue = await specs.createIssue({
    title: `[${shop.TASK}] Curate`,
    labels: ["type:qa-curation", "state:ready"],
  });
  const created = shop.eventLine(shop.TASK, "task_created", { issue: `shop/specs#${issue}`, title: "Curate" });
  const logs = await create("shop/logs", winnow.repository({ ...shop.ORCHESTRATION_FILES, [shop.CART_LOG]: created }));

  const repositories = Object.entries({ specs, orchestration: logs }).map(([role, { cloneUrl, hosted }]) => ({
    role,
    location: cloneUrl,
    forge: hosted.forge,
    credential: hosted.credential,
  }));
  const { slug } = await connectWorkspace(winnow.owner, { name: "Shop", repositories });
  // A team only reads its repositories, which both kinds can do.
  const readable = [specs, logs] as unknown as [GitRepository, GitRepository];
  return {
    team: new Team(winnow, await enterWorkspace(winnow.owner, slug), ...readable),
    specs,
    logs,
    issue,
    appendToLog: async (lines) => void (await logs.commit({ [shop.CART_LOG]: logs.read(shop.CART_LOG) + lines })),
  };
}

/**
 * Takes a pass from its draft to its event, by way of a regression that is filed and resolved while its pull request is
 * open, and expects one of everything. `until` keeps Winnow working until its condition holds.
 */
export async function expectPassDeliveredOnce(
  { team, specs, logs, issue, appendToLog }: HostedShop,
  until: (condition: () => Promise<boolean>) => Promise<void>,
): Promise<void> {
  const reaches = (state: string): Promise<void> =>
    until(async () => {
      const { state: current, operation } = await team.review();
      expect(operation?.status, operation?.error ?? "").not.toBe("failed");
      return (
        current === state &&
        (await team.ctx.db.operation.count({ where: { workspaceId: team.ctx.workspace.id, ...LIVE } })) === 0
      );
    });
  const objects = (isObjecting: boolean): Promise<void> =>
    until(async () => {
      const where = { workspaceId: team.ctx.workspace.id, objection: isObjecting ? { not: null } : null };
      return (await team.ctx.db.delivery.count({ where })) === 1;
    });

  await team.startDraft({ task: shop.TASK });
  await reaches("in_review");
  await team.decideRest();
  await team.approve();
  await reaches("pr_open");
  await appendToLog(shop.regressionFiled(shop.ORPHAN));
  await objects(true);
  await appendToLog(shop.regressionResolved(shop.ORPHAN));
  await objects(false);
  const pulls = await specs.pullRequests();
  const number = pulls[0]?.number ?? 0;
  const logBeforeMerge = logs.read(shop.CART_LOG);
  await specs.merge(number, "squash");
  await reaches("emitted");

  expect(specs.branches()).toEqual(["main", shop.BRANCH]);
  expect(await specs.pullRequests()).toMatchObject([{ state: "merged", branch: shop.BRANCH }]);
  expect(await specs.comments(number)).toMatchObject([{ body: expect.stringContaining("lifted") }]);
  expect(await specs.issues()).toMatchObject([{ number: issue, labels: ["type:qa-curation", "state:in-review"] }]);
  expect(shop.writtenEvents(team)).toEqual(["task_started", "task_completed", "regression_suite_curated"]);
  expect(logs.read(shop.CART_LOG).startsWith(logBeforeMerge)).toBe(true);
  const removedLines = plainGit(logs.gitDir, ["log", "--format=", "--numstat", "main"])
    .toString()
    .match(/\t[1-9]\d*\t/g);
  expect(removedLines).toBeNull();
}
