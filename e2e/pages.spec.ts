import { confirm, expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";
import { approveAndOpenPullRequest, button, decideAll, openItem, startPass } from "./support/review";

test("the suite's and the settings' pages are accessible and fit, in both themes and widths", async ({
  page,
  demo: _,
}) => {
  const pages = {
    "/w/demo": "Overview",
    "/w/demo/tests": "Tests",
    "/w/demo/tests/FEAT-2026-0102/unlock-by-text-code": "unlock-by-text-code",
    "/w/demo/tests/results": "Tests",
    "/w/demo/runs": "Runs",
    "/w/demo/tests/results/unmatched": "Unmatched tests",
    "/w/demo/features": "Features",
    "/w/demo/features/FEAT-2026-0104": "Station map",
    "/w/demo/flaky": "Flaky",
    "/w/demo/flaky/broken": "Flaky",
    "/w/demo/flaky/quarantine": "Flaky",
    "/w/demo/co-failures": "Co-failures",
    "/w/demo/co-failures/clusters": "Co-failures",
    "/w/demo/co-failures/pairs": "Co-failures",
    "/w/demo/runs/add": "Add results",
    "/w/demo/runs/import": "Import history",
    "/w/demo/candidates": "Candidates",
    "/w/demo/refused": "Refused",
    "/w/demo/candidates?in=code": "Candidates",
    "/w/demo/refused?in=code": "Refused",
    "/w/demo/problems": "Problems",
    "/w/demo/problems/code": "Unread test files",
    "/w/demo/proposals/new/harness": "New harness plan",
    "/w/demo/proposals/new/task-plan": "Check a task plan",
    "/w/demo/proposals": "Proposals",
    "/w/demo/proposals/new": "Start a pass",
    "/w/demo/proposals/gotchas": "Gotchas",
    "/w/demo/diagnoses": "Diagnoses",
    "/w/demo/verifications": "Verifications",
    "/w/demo/ledger": "Ledger",
    "/w/demo/settings": "Settings",
    "/w/demo/settings/members": "Settings",
    "/w/demo/settings/tokens": "Settings",
    "/w/demo/settings/notifications": "Settings",
    "/w/demo/settings/commands": "Settings",
    "/w/demo/settings/agents": "Settings",
    "/w/demo/settings/configuration": "Settings",
    "/connect": "Connect a workspace",
    "/account": "Your account",
    "/sign-in": "Sign in",
  };
  for (const [path, heading] of Object.entries(pages)) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
    await inspect(page, path.replace("/w/demo", "/demo").slice(1).replaceAll("/", "-"));
  }
});

test("so is each page of a pass, from evidence to event", async ({ page, demo: _ }) => {
  await page.goto("/w/demo/co-failures");
  await page.getByRole("link", { name: "Qualifies" }).first().click();
  await expect(page.getByRole("heading", { name: "Joint failures" })).toBeVisible();
  await inspect(page, "candidate");

  await startPass(page);
  await openItem(page, "unlock-by-text-code");
  await inspect(page, "review-refusal");
  await openItem(page, "station-map-loads-nearby");
  await inspect(page, "review");
  await button(page, "Amend").click();
  await inspect(page, "review-amend");
  await button(page, "Cancel").click();

  await decideAll(page, "Accept");
  await approveAndOpenPullRequest(page);
  await inspect(page, "pull-request");
  await button(page, "Merge pull request").click();
  await expect(button(page, "Fire the event")).toBeVisible();
  await inspect(page, "delivery");

  for (const path of ["proposals/1", "deliveries", "activity", "issues/larkspur/api/41"]) {
    await page.goto(`/w/demo/${path}`);
    await inspect(page, path.replaceAll("/", "-"));
  }
});

test("so are a run and a test, which the overview's figures lead to", async ({ page, demo: _ }) => {
  await page.getByRole("link", { name: /^Pass rate/ }).click();
  await page.getByLabel("State").selectOption("run_broken");
  await expect(page.getByRole("link", { name: /^Run #/ })).toHaveCount(1);
  await page.getByRole("link", { name: /^Run #/ }).click();
  await expect(page.getByText("it ran past its time limit")).toBeVisible();
  await inspect(page, "run");
  await confirm(page, "Delete run");
  await page.waitForURL("**/runs");
  await page.getByLabel("State").selectOption("run_broken");
  await expect(page.getByRole("link", { name: /^Run #/ })).toHaveCount(0);

  await page.goto("/w/demo");
  await page
    .getByRole("region", { name: "Most failing" })
    .getByRole("link", { name: "opens within the time limit" })
    .click();
  await expect(page.getByRole("region", { name: "How it fails" })).toContainText("Timed out waiting for the lock");
  await inspect(page, "result-test");
});
