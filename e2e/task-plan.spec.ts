import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { quote } from "shell-quote";
import { formOf } from "./support/app-surface";
import { MENDS, PLAN, PROJECT, SPEC } from "./support/fares-plan";
import { act, expect, test } from "./support/fixtures";
import { branchesOf, createWorkingCopy, git } from "./support/git";
import { inspect } from "./support/looks";
import { button } from "./support/review";
import { approvePlan, mendThreeMisses, uploadPlan } from "./support/task-plan";

const LESSON = "Fares are whole cents, so round up.";

test("a plan bounces, is mended and approved, and its dispatch outlives the server", async ({
  page,
  server,
  owner,
}) => {
  const code = createWorkingCopy(join(server.folder, "fares"), PROJECT);
  const callsFile = join(server.folder, "agent-calls.txt");
  const calls = () => readFileSync(callsFile, "utf8").trimEnd().split("\n");
  const inFares = (action, ...args) => act(owner, action, "fares", ["fares", ...args]);
  const region = (name) => page.getByRole("region", { name, exact: true });
  const link = (name) => page.getByRole("main").getByRole("link", { name, exact: true });
  const node = (id) => page.getByRole("list", { name: "Waves" }).getByRole("button", { name: new RegExp(`^${id} `) });
  const question = region("Your answer");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  await test.step("upload the plan, mend its three misses and approve it", async () => {
    const repositories = [{ role: "code", location: code }];
    await act(owner, "connectWorkspaceAction", "fares", [{ name: "Fares", repositories }]);
    await uploadPlan(page, "fares", { plan: PLAN, spec: SPEC });
    await mendThreeMisses(page, MENDS);
    await approvePlan(page);
  });

  await test.step("the forecast says what is in the way", async () => {
    await inFares("setSettingAction", "security_review", formOf({ value: "on" }));
    await inFares("setSettingAction", "run_budget_dispatches", formOf({ value: "4" }));
    await link("See the forecast").click();
    await expect(page.getByText("No agent command has the edit role")).toBeVisible();
    await expect(page.getByText("The forecast of 5 is over the budget of 4")).toBeVisible();
    await expect(button(page, "Start dispatch")).toBeDisabled();
    await inspect(page, "dispatch-forecast");

    const command = quote([process.execPath, resolve("e2e/support/task-agent.mjs"), callsFile]);
    await inFares("enableCommandsAction", "local/fares", formOf({ testCommand: "node --test", timeLimitMinutes: "5" }));
    await inFares(
      "addAgentAction",
      formOf({ name: "script", command, roles: ["edit", "review"], timeLimitMinutes: "5" }),
    );
    await page.reload();
    await expect(region("Order of work")).toContainText(/T3.*Red, then green.*script.*Pauses for you.*T4/);
    await expect(region("Bands")).toContainText(/70–79\s*band-6 has no command, so script stands in\s*T2/);
  });

  await test.step("it stops at the budget, a command, a stray file, and after the second wave", async () => {
    await button(page, "Start dispatch").click();
    await expect(question).toContainText("Nothing has been handed out");
    await button(question, "Go over the budget").click();
    await button(question, "Run this command").click();
    await expect(question).toContainText("T3 touched 1 file that it did not declare");
    await expect(region("Task T3")).toContainText(/notes\.txt\s*Not declared/);
    await expect(region("What T3 has so far")).toContainText("To myself");
    await button(question, "Discard these files").click();
    await expect(question).toContainText("Paused after wave 2 of 3");
    expect(calls()).toEqual(["T1", "T1 repair", "T2", "review", `T3: ${LESSON}`]);

    await node("T2").click();
    await expect(region("Task T2")).toContainText(/Negative minutes give a negative fare\.\s*src\/fares\.js:1/);
    await node("T1").click();
    await expect(region("Task T1")).toContainText(/2 of 3.*Red, as required.*Still red.*Green.*Commit/);
    await expect(region("What T1 changed")).toContainText("Math.ceil(cents / 2)");
    await inspect(page, "dispatch-paused");
    await region("Task T1").getByRole("listitem").filter({ hasText: "Still red" }).getByRole("link").click();
    await expect(region("Log")).toContainText("62.5 !== 63");
  });

  const branch = branchesOf(code).find((name) => name.startsWith("winnow/work/"));
  const [callsAtPause, headAtPause] = [calls(), git(code, "rev-parse", branch)];

  await test.step("a new server goes on from the pause, and does no task again", async () => {
    await page.goto("about:blank");
    await server.restart();
    await page.goto("/w/fares");
    await expect(region("Needs you")).toContainText("Paused after wave 2 of 3");
    await link("Go to dispatch").click();
    await expect(node("T3")).toHaveAccessibleName(/Done/);
    await expect(node("T4")).toHaveAccessibleName(/To do/);
    await button(question, "Continue").click();
    await expect(region("Status")).toContainText("Every task is done");

    expect(calls()).toEqual([...callsAtPause, "T4"]);
    expect(git(code, "rev-parse", `${branch}~`)).toBe(headAtPause);
    expect(git(code, "log", "--reverse", "--format=%s", `main..${branch}`).match(/^T\d/gm)).toEqual([
      "T1",
      "T2",
      "T3",
      "T4",
    ]);
    expect(git(code, "ls-tree", "--name-only", branch)).not.toContain("notes.txt");
    const pullRequest = await owner.get(await region("Status").getByRole("link").getAttribute("href"));
    expect(await pullRequest.text()).toContain("4 of 4 tasks done");
  });

  await test.step("the trace and the gotcha remain", async () => {
    await link("Trace").click();
    await expect(page.getByRole("table")).toContainText(
      /Settings.*Scores.*Test claims: passed.*Paused after wave 2.*End/,
    );
    await inspect(page, "dispatch-trace");
    await page.getByRole("link", { name: /^Recorded the settings/ }).click();
    await expect(page.getByRole("listitem").filter({ hasText: "security_review" })).toContainText(/: on.*workspace/);

    await page.goto("/w/fares/proposals/gotchas?q=discounts");
    const gotcha = page.getByRole("row", { name: LESSON });
    await expect(gotcha).toContainText(/Active\s*local\/fares\s*1/);
    await button(gotcha, "Archive").click();
    await expect(gotcha).toContainText("Archived");
    await inspect(page, "gotchas");
  });
  expect(errors).toEqual([]);
});
