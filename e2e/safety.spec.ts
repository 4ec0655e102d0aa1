import { renameSync } from "node:fs";
import { expect, test } from "./support/fixtures";
import { branchesOf, git, pushAppended } from "./support/git";
import {
  approveAndOpenPullRequest,
  BRANCH,
  button,
  decideAll,
  group,
  openItem,
  sidePanel,
  startPass,
} from "./support/review";

const FILED_AT = "2026-01-05T09:00:00Z";

function logOn(orchestration, type, payload) {
  const about = { implementation_task_correlation_id: "FEAT-2026-0101/T01", test_id: "stations-xml-feed", ...payload };
  const event = {
    timestamp: FILED_AT,
    correlation_id: "FEAT-2026-0101",
    event_type: type,
    source: "qa",
    source_version: "1",
    payload: about,
  };
  pushAppended(orchestration, { "events/FEAT-2026-0101.jsonl": `${JSON.stringify(event)}\n` });
}

test("a regression filed between approval and push stops the delivery", async ({ page, demo }) => {
  await startPass(page);
  await decideAll(page, "Accept");
  // Taking the repository away holds the delivery after its approval and before its push.
  renameSync(demo.specs, `${demo.specs}.away`);
  await button(page, "Approve and open pull request").click();
  await expect(sidePanel(page)).toContainText("This step failed");
  await expect(sidePanel(page)).toContainText("The specs repository could not be fetched");

  logOn(demo.orchestration, "qa_regression_filed");
  renameSync(`${demo.specs}.away`, demo.specs);
  await button(page, "Retry").click();
  await expect(sidePanel(page)).toContainText("Nothing was pushed");
  await expect(sidePanel(page)).toContainText(/regression filed .+ on FEAT-2026-0101\/T01 is still open/);
  expect(branchesOf(demo.specs)).toEqual(["main"]);
  await expect(group(page, "refused").filter({ hasText: "stations-xml-feed" })).toHaveCount(1);
  await expect(group(page, "accepted")).toHaveCount(3);

  await approveAndOpenPullRequest(page);
  await expect(page.getByRole("article")).toContainText("stations-xml-feed on FEAT-2026-0101 — REFUSED");
  expect(git(demo.specs, "show", `${BRANCH}:product/test-plans/FEAT-2026-0101.md`)).toContain("stations-xml-feed");
});

test("a regression filed on an open pull request blocks its merge until it is resolved", async ({ page, demo }) => {
  await startPass(page);
  await decideAll(page, "Accept");
  await approveAndOpenPullRequest(page);

  logOn(demo.orchestration, "qa_regression_filed");
  await button(page, "Scan now").click();
  await expect(page.getByText("Do not merge this yet.")).toBeVisible();
  await expect(button(page, "Merge pull request")).toBeDisabled();

  logOn(demo.orchestration, "qa_regression_resolved", { filed_event_ts: FILED_AT });
  await button(page, "Scan now").click();
  await button(page, "Merge pull request").click();
  await expect(button(page, "Fire the event")).toBeVisible();
});

test("a viewer sees the evidence, and cannot decide or approve", async ({ page, demo, member }) => {
  await startPass(page);
  await decideAll(page, "Accept");
  const viewer = await member("Vera", "viewer");
  await expect(viewer.getByRole("link", { name: "Start a pass" })).toHaveCount(0);
  await viewer.getByRole("link", { name: "Review", exact: true }).click();

  await expect(sidePanel(viewer)).toContainText("You are a viewer here. This needs the reviewer role");
  await expect(button(viewer, "Approve and open pull request")).toBeDisabled();
  await expect(button(viewer, "Accept")).toHaveCount(0);
  await viewer.keyboard.type("na");
  await viewer.keyboard.press("Enter");
  await viewer.reload();
  await expect(group(viewer, "accepted")).toHaveCount(4);
  await expect(viewer.getByText("In review", { exact: true })).toBeVisible();
  expect(branchesOf(demo.specs)).toEqual(["main"]);
});

test("the server refuses someone who lost the role while the page was open", async ({ page, demo, member }) => {
  await startPass(page);
  await decideAll(page, "Accept");
  const reviewer = await member("Remy", "reviewer");
  await reviewer.route("**/pulse", (route) => route.abort());
  await reviewer.goto("/w/demo/proposals/1");

  await page.goto("/w/demo/settings/members");
  await page.getByLabel("Role of Remy").selectOption("viewer");
  await expect(async () =>
    expect(await (await page.request.get("/w/demo/export/activity")).text()).toContain("Made Remy a viewer"),
  ).toPass();
  await button(reviewer, "Approve and open pull request").click();
  await expect(sidePanel(reviewer).getByRole("alert")).toContainText("This needs the reviewer role");
  expect(branchesOf(demo.specs)).toEqual(["main"]);
});

test("two reviewers do not overwrite each other unseen", async ({ page, demo: _, member }) => {
  await startPass(page);
  const colleague = await member("Cleo", "reviewer");
  await colleague.route("**/pulse", (route) => route.abort());
  await colleague.goto("/w/demo/proposals/1");

  await openItem(page, "stations-xml-feed");
  await button(page, "Accept").click();
  await expect(sidePanel(page)).toContainText("28 → 27");
  await button(colleague, "Reject").click();
  await expect(colleague.getByText("Admin changed this item first")).toBeVisible();
  await expect(group(colleague, "accepted")).toHaveText([/stations-xml-feed/]);
});
