import { describe, expect, test } from "vitest";
import { planPath } from "@/lib/formats/paths";
import { DAY_MS } from "@/testing/installation";
import { installationForFile } from "@/testing/installation-for-file";
import * as shop from "@/testing/shop";
import { CART, CART_LOG, DUPLICATE, ORPHAN, openShop, SEARCH } from "@/testing/shop";
import { setSetting } from "../config/settings";
import { getCandidate, listCandidates } from "../suite/candidates";
import { readTableQuery } from "../table";
import { approve } from "./approve";
import { decide, undo } from "./decide";
import { bringBackCandidate } from "./rejections";
import { shrinkProposal } from "./shrink";

const winnow = await installationForFile();

const statesOf = ({ items }) => Object.fromEntries(items.map(({ subject, state }) => [subject, state]));
const candidates = async (team, params = {}) => (await listCandidates(team.ctx, readTableQuery(params))).rows;

describe("deciding", () => {
  test("each amendment is a revision with its own diff, and undo takes them back in order", async () => {
    const team = await openShop(winnow);
    expect(await team.draft()).toMatchObject({ revision: 0, diffs: [], blocker: { code: "undecided" } });
    await expect(team.approve()).rejects.toMatchObject({ code: "blocked" });
    await team.decide(DUPLICATE, { decision: "accepted" });
    const first = await team.review();
    expect(first.effect[0]).toMatchObject({ before: 5, after: 4 });

    const amendment = { survivor: { feature: SEARCH, testId: DUPLICATE }, expected: "HTTP status is 200, quickly." };
    await team.decide(DUPLICATE, { amendment, note: "The twin has the better name" });
    const amended = await team.item("search-basic");
    expect(amended).toMatchObject({ state: "accepted", revision: 2 });
    expect(amended.detail.result).toMatchObject({ test_id: DUPLICATE, expected: amendment.expected });
    expect((await team.review()).diffs).not.toEqual(first.diffs);

    for (const wrong of [{ action: "rename" }, { survivor: { feature: CART, testId: "cart-add" } }, { colour: 1 }]) {
      await expect(team.decide("search-basic", { amendment: wrong })).rejects.toMatchObject({ code: "invalid" });
    }
    await undo(team.ctx, team.number);
    expect(await team.review()).toMatchObject({ revision: 3, diffs: first.diffs });
    await undo(team.ctx, team.number);
    expect(await team.review()).toMatchObject({ diffs: [], canUndo: false });
    await expect(undo(team.ctx, team.number)).rejects.toThrow("nothing to undo");
  });

  test("a refusal cannot be overridden, and is checked again after an amendment", async () => {
    const log = shop.TASK_LINES + shop.regressionFiled(ORPHAN);
    const team = await openShop(winnow, { orchestration: { [CART_LOG]: log } });
    await team.draft();
    await expect(team.decide(ORPHAN, { decision: "accepted" })).rejects.toThrow(shop.OPEN_REGRESSION);

    await team.decide(ORPHAN, { decision: "accepted", amendment: { action: "relink", covers: "AC-1: Coupons." } });
    expect((await team.review()).diffs).toHaveLength(1);
    await team.decide(ORPHAN, { amendment: {} });
    expect(await team.review()).toMatchObject({ diffs: [] });
    expect((await team.item(ORPHAN)).state).toBe("refused");
  });

  test("two reviewers never overwrite each other unseen", async () => {
    const team = await openShop(winnow);
    const rita = await winnow.member(team.ctx, "reviewer", "Rita");
    await team.draft();
    const [orphan, duplicate] = [await team.item(ORPHAN), await team.item(DUPLICATE)];
    await decide(rita, team.number, { items: [orphan], decision: "rejected" });

    await expect(decide(team.ctx, team.number, { items: [duplicate, orphan], decision: "accepted" })).rejects.toThrow(
      "Rita changed this item first",
    );
    await decide(team.ctx, team.number, { items: [duplicate], decision: "accepted" });
    await expect(approve(rita, team.number, { revision: 1 })).rejects.toMatchObject({ code: "conflict" });
    await team.decide(ORPHAN, { decision: "accepted" });
    await expect(undo(rita, team.number)).rejects.toThrow("Olga Owner has changed that item since");
  });

  test("a second approver must be another person, and approve the same revision", async () => {
    const team = await openShop(winnow);
    await setSetting(team.ctx, "require_second_approver", true);
    const rita = await winnow.member(await team.reenter(), "reviewer", "Rita");
    await team.draft();
    expect(await team.deliver()).toMatchObject({ state: "in_review", approvedBy: ["Olga Owner"] });
    await expect(team.approve()).rejects.toThrow("second person");

    await team.decide(ORPHAN, { decision: "rejected" }, rita);
    await team.approve(rita);
    expect(await team.work()).toMatchObject({ state: "in_review", approvedBy: ["Rita"] });
    await team.approve();
    expect((await team.review()).state).toBe("approved");
    await expect(team.decide(ORPHAN, { decision: "accepted" })).rejects.toThrow("no longer in review");
  });
});

describe("a rejection", () => {
  test("lasts through later scans and passes, until its snooze ends or its evidence changes", async () => {
    const team = await openShop(winnow);
    await team.draft();
    await team.decide(ORPHAN, { decision: "rejected", note: "Coupons are coming back" });
    await team.decide(DUPLICATE, { decision: "rejected", snoozeDays: 7 });
    await team.scan();
    expect(await candidates(team)).toEqual([]);
    expect((await team.draft()).items).toEqual([]);

    winnow.advanceClock(8 * DAY_MS);
    await team.scan();
    expect(await candidates(team)).toMatchObject([{ kind: "dedup" }]);
    const [{ key }] = await candidates(team, { status: "rejected" });
    expect((await getCandidate(team.ctx, key)).rejection).toMatchObject({ note: "Coupons are coming back" });

    team.specs.commit(shop.planFile(CART, shop.CART_TESTS.with(1, [ORPHAN, "AC-9"])));
    expect(statesOf(await team.draft())).toEqual({ [ORPHAN]: "undecided", [DUPLICATE]: "undecided" });
  });

  test("can be taken back from the list of candidates", async () => {
    const team = await openShop(winnow);
    await team.scan();
    await team.draft();
    await team.decide(ORPHAN, { decision: "rejected" });
    await bringBackCandidate(team.ctx, (await candidates(team, { status: "rejected" }))[0].key);
    expect(await candidates(team)).toHaveLength(2);
  });
});

describe("when the base moves", () => {
  test("unchanged evidence keeps its decision, and changed evidence needs a new look", async () => {
    const team = await openShop(winnow);
    await team.draft();
    await team.decideRest();
    const { revision } = await team.review();
    const moved = team.specs.commit({
      ...shop.planFile(SEARCH, [...shop.SEARCH_TESTS, ["search-triplet", "AC-1", "search"]]),
      ...shop.featureWithOrphan(3),
    });
    await team.scan();

    const review = await team.review();
    expect(review.base.specs).toBe(moved);
    expect(review.items).toMatchObject([
      { subject: ORPHAN, state: "accepted", needsNewLook: false },
      { label: "Duplicate", state: "undecided", needsNewLook: true },
    ]);
    await expect(approve(team.ctx, team.number, { revision })).rejects.toMatchObject({ code: "conflict" });
  });

  test("a stale approval is never delivered, and unrelated commits do no harm", async () => {
    const team = await openShop(winnow);
    await team.draft();
    await team.decideRest();
    await team.approve();
    team.specs.commit(shop.specFile(CART, ["AC-1", "AC-2", "AC-3"]));
    expect(await team.work()).toMatchObject({ state: "stale", stateReason: expect.stringContaining(ORPHAN) });

    await team.approve();
    team.specs.commit(shop.planFile(SEARCH, shop.SEARCH_TESTS, "New prose."));
    const stale = await team.work();
    expect(stale).toMatchObject({ state: "stale", stateReason: expect.stringContaining(planPath(SEARCH)) });
    expect(statesOf(stale)).toEqual({ [DUPLICATE]: "accepted" });
    expect(team.specs.branches()).toEqual(["main"]);

    await team.approve();
    const unrelated = team.specs.commit({ "README.md": "Hello\n", ...shop.featureWithOrphan(3) });
    const { state, branch } = await team.work();
    expect(state).toBe("pr_open");
    expect(team.specs.head(`${branch}^`)).toBe(unrelated);
    expect(team.specs.read(planPath(SEARCH), branch)).toContain("New prose.");
  });
});

describe("the size of a pass", () => {
  test("its budget goes to the stalest plans that have something to propose", async () => {
    const team = await openShop(winnow);
    const clean = { ...shop.specFile("FEAT-2026-0003", ["AC-1"]), ...shop.planFile("FEAT-2026-0003", [["a", "AC-1"]]) };
    team.specs.commit(clean, { date: "2020-01-01T00:00:00Z" });
    team.specs.commit(shop.featureWithOrphan(5), { date: "2021-01-01T00:00:00Z" });
    team.specs.commit(shop.featureWithOrphan(4), { date: "2022-01-01T00:00:00Z" });
    const review = await team.draft({ settings: { scan_budget_plans: 1 } });
    expect(statesOf(review)).toEqual({ "old-5": "undecided" });
    expect(review.notes).toEqual([expect.stringContaining("3 more plans")]);
  });

  test("over the limit it can be made smaller, and the rest waits for the next", async () => {
    const team = await openShop(winnow, { specs: shop.featureWithOrphan(3) });
    await team.draft({ settings: { stacked_pr: "on", stacked_pr_files: 3 } });
    await team.decideRest();
    await expect(team.approve()).rejects.toThrow("size limit");
    await shrinkProposal(team.ctx, team.number);
    expect((await team.deliver()).size).toMatchObject({ files: 2, isTooLarge: false });
    expect(statesOf(await team.draft())).toEqual({ [DUPLICATE]: "undecided" });
  });

  test("it holds only the candidates that its author picked", async () => {
    const team = await openShop(winnow);
    await team.scan();
    const [{ fingerprint }] = await candidates(team, { kind: "dedup" });
    expect(statesOf(await team.draft({ candidates: [fingerprint] }))).toEqual({ [DUPLICATE]: "undecided" });
  });
});
