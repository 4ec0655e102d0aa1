import { expect, test } from "./support/fixtures";
import { branchesOf, eventsOf, git } from "./support/git";
import { pressOnceDrawn } from "./support/readiness";
import {
  approveAndOpenPullRequest,
  BRANCH,
  button,
  decideAll,
  evidence,
  group,
  openItem,
  sidePanel,
  startPass,
  TASK,
} from "./support/review";

const typesOf = (events) => events.map((event) => event.event_type);
const planOf = (repository, feature, ref = "main") =>
  git(repository, "show", `${ref}:product/test-plans/${feature}.md`);

test("a pass goes from a ready task to a merged pull request and one event", async ({ page, demo }) => {
  await page.getByRole("listitem").filter({ hasText: TASK }).getByRole("link", { name: "Start its pass" }).click();
  await button(page, "Draft the pass").click();
  await expect(group(page, "undecided")).toHaveCount(4);
  await expect(sidePanel(page)).toContainText("4 items still need a decision");
  await expect(sidePanel(page)).toContainText("@larkspur/qa");
  await expect(evidence(page)).toContainText("Retire the partner XML feed in favour of GBFS");

  await openItem(page, "unlock-by-text-code");
  await expect(evidence(page)).toContainText(/A regression filed .+ ago on \S+ is still open\./);
  await expect(evidence(page)).toContainText("without matching qa_regression_resolved");
  await expect(button(page, "Accept")).toBeDisabled();

  await openItem(page, "stations-xml-feed");
  for (const decision of ["Accept", "Accept", "Reject", "Accept"]) await button(page, decision).click();
  await expect(sidePanel(page)).toContainText("28 → 26");
  await approveAndOpenPullRequest(page);
  await expect(page.getByRole("article")).toContainText(`${TASK}. Scope: mixed. 3 accepted, 5 refused.`);
  await expect(page.getByRole("article")).toContainText("Closes larkspur/api#41");
  expect(branchesOf(demo.specs)).toEqual(["main", BRANCH]);
  expect(planOf(demo.specs, "FEAT-2026-0101")).toContain("stations-xml-feed");

  await button(page, "Merge pull request").click();
  await button(page, "Fire the event").click();
  await expect(page.getByText("Event recorded", { exact: true })).toBeVisible();
  expect(planOf(demo.specs, "FEAT-2026-0101")).not.toContain("stations-xml-feed");
  const events = eventsOf(demo.orchestration, TASK);
  expect(typesOf(events)).toEqual(["task_started", "task_completed", "regression_suite_curated"]);
  expect(events[2].payload.affected_test_ids.toSorted()).toEqual([
    "nearby-stations-listed",
    "pass-renews-monthly",
    "pass-test-2",
    "station-map-loads-nearby",
    "stations-xml-feed",
  ]);
  expect(events[2].payload.affected_feature_correlation_ids).toEqual([
    "FEAT-2026-0101",
    "FEAT-2026-0104",
    "FEAT-2026-0105",
  ]);
  expect(events[2].payload.refused_candidates.map((refused) => refused.test_id)).toContain("unlock-by-text-code");

  const head = git(demo.orchestration, "rev-parse", "main");
  await button(page, "Fire it again").click();
  await expect(page.getByText("Nothing was written.")).toBeVisible();
  expect(git(demo.orchestration, "rev-parse", "main")).toBe(head);

  await page.goto("/w/demo/candidates?status=proposed");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByLabel("State").selectOption("rejected");
  await expect(page.getByRole("link", { name: "unlock-returns-ride-id" })).toBeVisible();
});

test("the same pass can be taken by keyboard alone", async ({ page, demo }) => {
  const { keyboard } = page;
  async function activate(target) {
    await expect(target).toBeVisible();
    for (
      let presses = 0;
      presses < 60 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await keyboard.press("Tab");
    await expect(target).toBeFocused();
    await keyboard.press("Enter");
  }
  const current = page.locator("button[aria-current=true]");

  await activate(page.getByRole("link", { name: "Start its pass" }).first());
  await expect(button(page, "Draft the pass")).toBeVisible();
  await pressOnceDrawn(page, "[data-group] button[aria-current=true]", "j");
  await activate(button(page, "Draft the pass"));
  await expect(current).toContainText("station-map-loads-nearby");
  await keyboard.press("k");
  await expect(current).toContainText("stations-xml-feed");
  await keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Undo your last change");
  await keyboard.press("Escape");

  let reloads = 0;
  page.on("load", () => reloads++);
  await keyboard.press("n");
  await expect(group(page, "rejected")).toHaveText([/stations-xml-feed/]);
  await keyboard.press("u");
  await expect(group(page, "rejected")).toHaveCount(0);
  await expect(current).toContainText("stations-xml-feed");

  await keyboard.press("/");
  await keyboard.type("pass-test");
  await keyboard.press("Enter");
  await keyboard.press("e");
  await expect(page.getByLabel("New id")).toBeFocused();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("pass-renewal");
  await keyboard.press("Enter");
  await expect(evidence(page).locator("[data-line=added]")).toContainText("test_id: pass-renewal");
  await keyboard.press("/");
  await keyboard.press("ControlOrMeta+a");
  await keyboard.press("Delete");
  await keyboard.press("Enter");

  await keyboard.type("yyyy");
  await expect(group(page, "accepted")).toHaveCount(4);
  await expect(button(page, "Approve and open pull request")).toBeEnabled();
  await keyboard.press("a");
  await keyboard.press("Enter");
  await activate(page.getByRole("link", { name: /Go to pull request/ }));
  await activate(button(page, "Merge pull request"));
  await activate(button(page, "Fire the event"));
  await expect(page.getByText("Event recorded", { exact: true })).toBeVisible();
  expect(eventsOf(demo.orchestration, TASK).at(-1).payload.affected_test_ids).toContain("pass-renewal");
  expect(reloads).toBe(0);

  await keyboard.press("Control+k");
  await keyboard.type("kiosk-takes");
  await expect(page.getByRole("option", { name: /kiosk-takes-coins/ })).toHaveAttribute("aria-selected", "true");
  await keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("kiosk-takes-coins");
});

test("an amendment redraws the diff, survives a reload, and is what gets delivered", async ({ page, demo }) => {
  await startPass(page);
  await openItem(page, "unlock-returns-ride-id");
  await button(page, "Amend").click();
  await page.getByRole("radio", { name: /unlock-returns-ride-id/ }).check();
  await page.getByLabel("Covers").fill("AC-1: Unlocking starts a ride, which has an id.");
  await page.getByLabel("Note").fill("Ask @larkspur <b>first</b>. Closes #7");
  await button(page, "Save amendment").click();
  await expect(evidence(page).locator("[data-line=removed]").first()).toContainText("test_id: unlock-begins-ride");
  await button(page, "Accept").click();
  await expect(sidePanel(page)).toContainText("28 → 27");

  await page.reload();
  await expect(group(page, "accepted")).toHaveText([/unlock-begins-ride/]);
  await openItem(page, "pass-test-2");
  await button(page, "Amend").click();
  await page.getByLabel("New id").fill("Not An Id");
  await button(page, "Save amendment").click();
  await expect(page.getByRole("dialog")).toContainText("only lower-case letters");
  await page.getByLabel("New id").fill("pass-purchase");
  await button(page, "Save amendment").click();
  await expect(evidence(page)).toContainText("pass-purchase is already taken");

  await decideAll(page, "Reject");
  await approveAndOpenPullRequest(page);
  await expect(page.getByRole("article").locator("b")).toHaveCount(0);
  await expect(page.getByRole("article")).toContainText("<b>first</b>");
  expect(git(demo.specs, "diff", "--name-only", "main", BRANCH)).toBe("product/test-plans/FEAT-2026-0102.md");
  const plan = planOf(demo.specs, "FEAT-2026-0102", BRANCH);
  expect(plan).toContain('covers: "AC-1: Unlocking starts a ride, which has an id."');
  expect(plan).not.toContain("unlock-begins-ride");
});

test("an empty pass comments on its issue, and has no branch or curated event", async ({ page, demo }) => {
  await startPass(page);
  await decideAll(page, "Reject");
  await button(page, "Approve with no change").click();
  await expect(page.getByText("Finished, no event", { exact: true })).toBeVisible();

  await page.getByRole("link", { name: "larkspur/api#41" }).click();
  await expect(page.getByText("state:in-review")).toBeVisible();
  await expect(page.getByRole("article")).toContainText("0 accepted, 5 refused");
  await expect(page.getByRole("article")).toContainText("kiosk-takes-coins on FEAT-2026-0106 — REFUSED");
  expect(branchesOf(demo.specs)).toEqual(["main"]);
  const events = eventsOf(demo.orchestration, TASK);
  expect(typesOf(events)).toEqual(["task_started", "task_completed"]);
  expect(events[1].payload).toEqual({ issue: "larkspur/api#41", empty_curation: true });
});

test("declining a pass makes its task ready again", async ({ page, demo: _ }) => {
  await startPass(page);
  await button(page, "Decline").click();
  await page.getByLabel("Reason").fill("Wrong week");
  await page.getByRole("dialog").getByRole("button", { name: "Decline" }).click();
  await expect(sidePanel(page)).toContainText("Wrong week");
  await page.getByRole("link", { name: "larkspur/api#41" }).click();
  await expect(page.getByText("state:ready")).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(
    page.getByRole("listitem").filter({ hasText: TASK }).getByRole("link", { name: "Start its pass" }),
  ).toBeVisible();
});
