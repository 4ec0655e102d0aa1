import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/testing/installation";
import { installationForFile } from "@/testing/installation-for-file";
import { openShop } from "@/testing/shop";
import { getActivityEntry, listActivity } from "../activity/read";
import { viewBands } from "../config/bands";
import { listConfigProblems, listSettings, setSetting, unsetSetting } from "../config/settings";
import { draftPass } from "../curation/draft-pass";
import { listOpenTasks } from "../curation/list-tasks";
import { emitEvent } from "../delivery/emit";
import { getDelivery, listDeliveries } from "../delivery/read";
import { retryOperation } from "../delivery/run-operation";
import { resetDemo } from "../demo/lifecycle";
import { exportTable } from "../export";
import { closePullRequest, mergePullRequest } from "../local-forge/merge";
import { getLocalIssue, getLocalPullRequest } from "../local-forge/threads";
import { approve } from "../proposals/approve";
import { decide, undo } from "../proposals/decide";
import { decline } from "../proposals/decline";
import { listProposals } from "../proposals/list";
import { bringBackCandidate } from "../proposals/rejections";
import { shrinkProposal } from "../proposals/shrink";
import { getReview } from "../proposals/view";
import { getLatestScan, getScan } from "../scan/read-scan";
import { cancelScan, startScan } from "../scan/request-scan";
import { getCandidate, listCandidates, listRefused } from "../suite/candidates";
import { listCoFailures } from "../suite/co-failures";
import { getFeature, listFeatures } from "../suite/features";
import { listProblems } from "../suite/problems";
import { searchWorkspace } from "../suite/search";
import { getTest, listTests } from "../suite/tests";
import { readTableQuery } from "../table";
import { changeRepositories, listRepositories } from "../workspaces/change-repositories";
import { connectWorkspace } from "../workspaces/connect";
import { enterWorkspace, listWorkspaces } from "../workspaces/enter";
import { inspectRepository } from "../workspaces/inspect-repository";
import { getOverview } from "../workspaces/overview";
import { getPulse } from "../workspaces/pulse";
import { removeWorkspace } from "../workspaces/remove";
import { addAllowRule, listAllowRules, removeAllowRule } from "./allow-list";
import { addMember, changeRole, listMembers, removeMember, renewSignInLink } from "./members";
import { changePassword, signInWithPassword } from "./passwords";
import { updateProfile } from "./profile";
import { actorOfSession } from "./session";
import { ownerSignInLink, redeemSignInLink } from "./sign-in-links";
import { actorOfToken, createToken, listTokens, revokeToken } from "./tokens";
import { giveRole, listWaiting } from "./waiting";

const winnow = await installationForFile();
const { runtime } = winnow;
const [{ ctx: here }, { ctx: elsewhere }] = [await openShop(winnow), await openShop(winnow)];

const tables = [listActivity, listDeliveries, listProposals, listCandidates, listRefused, listCoFailures];
const READING = [
  ...[...tables, listFeatures, listProblems, listTests].map((list) => (ctx) => list(ctx, readTableQuery({}))),
  ...[getActivityEntry, getDelivery, getLocalIssue, getLocalPullRequest, getReview, getCandidate, getFeature, getTest],
  ...[listSettings, listOpenTasks, listRepositories, listMembers, getOverview, getPulse, searchWorkspace, exportTable],
  ...[getScan, getLatestScan, listConfigProblems, viewBands],
];
const DECIDING = [decide, undo, approve, decline, shrinkProposal, bringBackCandidate, retryOperation];
const MERGING = [mergePullRequest, closePullRequest];
const AUTOMATABLE = [startScan, cancelScan, draftPass, emitEvent];
const CONFIGURING = [setSetting, unsetSetting];
const ADMITTING = [listWaiting, giveRole, listAllowRules, addAllowRule, removeAllowRule];
const GRANTING = [addMember, changeRole, removeMember, createToken, revokeToken, listTokens, ...ADMITTING];
const OWNING = [connectWorkspace, inspectRepository, changeRepositories, removeWorkspace, resetDemo, renewSignInLink];
const REVIEWING = [...DECIDING, ...MERGING, ...AUTOMATABLE];
const EVERYTHING = [...READING, ...REVIEWING, ...CONFIGURING, ...GRANTING, ...OWNING];

/** Calls every service with arguments that name nothing, so that one that lets the caller in changes nothing. */
async function allowedTo(ctx) {
  const allowed = [];
  for (const service of EVERYTHING) {
    try {
      await service(ctx, "none", "none");
    } catch (error) {
      if (error.code === "forbidden") continue;
      expect(error.name, error.message).toBe("ServiceError");
    }
    allowed.push(service);
  }
  return allowed;
}

async function withToken(scopes) {
  const { token } = await createToken(here, { name: "CI", scopes });
  return { token, ctx: await enterWorkspace({ ...runtime, actor: await actorOfToken(runtime, token) }) };
}

const tokenOf = (link) => new URL(link).searchParams.get("token");

async function newAccount(email) {
  const { signInLink } = await addMember(here, { name: "Nina", email, role: "viewer" });
  const session = await redeemSignInLink(runtime, tokenOf(signInLink));
  return { session, ctx: { ...runtime, actor: await actorOfSession(runtime, session) } };
}

describe("roles", () => {
  test.each([
    ["viewer", READING],
    ["reviewer", [...READING, ...REVIEWING]],
    ["admin", [...READING, ...REVIEWING, ...CONFIGURING, ...GRANTING]],
  ])("the services let in a %s for just what the role allows", async (role, expected) => {
    expect(await allowedTo(await winnow.member(here, role))).toEqual(expected);
  });

  test("a change of role or a removal holds from the next request, and a stranger sees no workspace", async () => {
    const { ctx } = await newAccount("moved@example.com");
    const { slug } = here.workspace;
    await expect(enterWorkspace(ctx, elsewhere.workspace.slug)).rejects.toMatchObject({ code: "not_found" });
    await expect(changeRole(elsewhere, ctx.actor.id, "admin")).rejects.toMatchObject({ code: "not_found" });
    await changeRole(here, ctx.actor.id, "reviewer");
    expect((await enterWorkspace(ctx, slug)).grant).toEqual({ role: "reviewer" });
    await removeMember(here, ctx.actor.id);
    await expect(enterWorkspace(ctx, slug)).rejects.toMatchObject({ code: "not_found" });
    expect(await listWorkspaces(ctx)).toEqual([]);
  });

  test("one workspace's records cannot be reached from another", async () => {
    const { number } = await draftPass(here, {});
    const [{ id }] = (await listActivity(here, readTableQuery({}))).rows;
    await expect(getReview(elsewhere, number)).rejects.toMatchObject({ code: "not_found" });
    await expect(getActivityEntry(elsewhere, String(id))).rejects.toMatchObject({ code: "not_found" });
  });
});

describe("tokens", () => {
  test("do what their scopes say, and never decide, merge or grant", async () => {
    expect(await allowedTo((await withToken(["emit"])).ctx)).toEqual([emitEvent]);
    const { ctx } = await withToken(["read", "scan", "draft", "emit", "configure"]);
    expect(await allowedTo(ctx)).toEqual([...READING, ...AUTOMATABLE, ...CONFIGURING]);
    await expect(setSetting(ctx, "require_second_approver", false)).rejects.toThrow("only by an admin");
    await expect(unsetSetting(ctx, "require_second_approver")).rejects.toThrow("only by an admin");
    await expect(createToken(here, { name: "CI", scopes: ["merge"] })).rejects.toMatchObject({ code: "invalid" });
  });

  test("belong to one workspace, are stored hashed, and end when revoked", async () => {
    const { token, ctx } = await withToken(["read"]);
    await expect(enterWorkspace(ctx, elsewhere.workspace.slug)).rejects.toMatchObject({ code: "not_found" });
    const stored = [await runtime.db.apiToken.findMany(), await runtime.db.activity.findMany()];
    expect(JSON.stringify(stored)).not.toContain(token);
    for (const { id } of await listTokens(here)) await revokeToken(here, id);
    expect(await actorOfToken(runtime, token)).toBeNull();
  });
});

describe("signing in", () => {
  const redeem = (link) => redeemSignInLink(runtime, tokenOf(link));

  test("each start's link works once, even for two requests at once, and for a day", async () => {
    const [older, newer] = [await ownerSignInLink(runtime, false), await ownerSignInLink(runtime, false)];
    expect(await redeem(older)).toMatchObject({ userId: winnow.owner.actor.id });
    expect((await Promise.all([redeem(newer), redeem(newer)])).filter(Boolean)).toHaveLength(1);
    const late = await ownerSignInLink(runtime, false);
    winnow.advanceClock(DAY_MS);
    expect(await redeem(late)).toBeNull();
  });

  test("a member's link ends with a newer one, and every link with a new password", async () => {
    const { ctx } = await newAccount("forgetful@example.com");
    const renew = async () => (await renewSignInLink(here, ctx.actor.id)).signInLink;
    const [older, newer] = [await renew(), await renew()];
    expect(await redeem(older)).toBeNull();
    await changePassword(ctx, "link", { password: "correct horse battery" });
    expect(await redeem(newer)).toBeNull();
  });

  test("an admin gets no link to an account that exists, and a member cannot take another address", async () => {
    const { ctx } = await newAccount("known@example.com");
    const again = { name: "Nina", email: " Known@Example.com", role: "admin" };
    expect(await addMember(elsewhere, again)).toEqual({ signInLink: null });
    await expect(addMember(here, again)).rejects.toMatchObject({ code: "conflict" });
    await expect(updateProfile(ctx, { name: "Nina", email: "boss@example.com" })).rejects.toThrow("cannot be changed");
  });

  test("a new password ends every session, and ten wrong ones lock the account for five minutes", async () => {
    const [email, password] = ["nina@example.com", "correct horse battery"];
    const { ctx, session } = await newAccount(email);
    await expect(changePassword(ctx, "link", { password: "short" })).rejects.toThrow("at least 10");
    await changePassword(ctx, "link", { password });
    expect(await actorOfSession(runtime, session)).toBeNull();
    await expect(changePassword(ctx, "password", { current: "no", password })).rejects.toThrow("not right");

    const guesses = Array.from({ length: 10 }, () => signInWithPassword(runtime, email, "a guess"));
    expect((await Promise.all(guesses)).filter(Boolean)).toEqual([]);
    expect(await signInWithPassword(runtime, email, password)).toBeNull();
    winnow.advanceClock(5 * 60_000);
    expect(await signInWithPassword(runtime, email.toUpperCase(), password)).toMatchObject({ method: "password" });
  });
});
