import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { formsOf, spyOnGit } from "@/testing/git-spy";
import { startGitea } from "@/testing/gitea";
import { BRANCH, CART_LOG, eventLine, ORCHESTRATION_FILES, SPECS_FILES, TASK } from "@/testing/shop-files";
import { confirm } from "../support/fixtures";
import { eventsOf } from "../support/git";
import { inspect } from "../support/looks";
import { test } from "../support/postgres-fixtures";
import { startRelay } from "../support/relay";
import { button, decideAll } from "../support/review";
import { startServer, temporaryFolder, winnow } from "../support/server";

const WRONG_TOKEN = "0123456789abcdef0123456789abcdef01234567";

async function createShop(gitea) {
  const [specs, logs, api] = [
    await gitea.createRepository("Shop/specs", { private: true }),
    await gitea.createRepository("Shop/logs", { private: true }),
    await gitea.createRepository("Shop/api", { private: true }),
  ];
  const title = `[${TASK}] Curate the cart`;
  const issue = `Shop/api#${await api.createIssue({ title, labels: ["type:qa-curation", "state:ready"] })}`;
  const log = eventLine(TASK, "task_created", { issue, title }) + eventLine(TASK, "task_ready", { issue });
  await specs.commit(SPECS_FILES);
  await logs.commit({ ...ORCHESTRATION_FILES, [CART_LOG]: log });
  return { specs, logs, api };
}

/** The text of all that the server sends a page: documents, their React payloads and the replies of actions. */
async function recordReplies(page, serverUrl) {
  const replies = [];
  await page.route(
    ({ origin, pathname }) => origin === serverUrl && !pathname.startsWith("/_next/"),
    async (route) => {
      const response = await route.fetch({ maxRedirects: 0 });
      replies.push(await response.text());
      await route.fulfill({ response });
    },
  );
  return replies;
}

test("a pass goes to Gitea, its merge there emits one event by webhook, and the token shows nowhere", async ({
  page,
  keep,
}) => {
  const folder = temporaryFolder();
  const spy = spyOnGit(join(folder, "spy"));
  const env = { PATH: spy.path, WINNOW_LOG_LEVEL: "trace" };
  // With polling all but off, only a webhook can tell Winnow of the merge.
  const [gitea, server] = await Promise.all([
    keep(startGitea()),
    keep(startServer(["--poll", "3600"], { folder, env })),
  ]);
  const { specs, logs, api } = await createShop(gitea);
  const [settings, webhookUrl] = [`${server.url}/w/shop/settings`, `${server.url}/api/webhooks/shop`];
  const relay = await keep(startRelay(webhookUrl));
  const [specsFields, logsFields] = ["Specs", "Orchestration"].map((role) =>
    page.getByRole("group", { name: `${role} repository` }),
  );
  await page.goto(server.link);
  await page.waitForURL("**/connect");
  const replies = await recordReplies(page, server.url);

  await test.step("connect, with one token for both repositories", async () => {
    await page.getByLabel("Name").fill("Shop");
    await specsFields.getByLabel("Specs repository").fill(`${gitea.siteUrl}/shop/specs/src/branch/main`);
    await specsFields.getByLabel("Forge").selectOption("gitea");
    for (const [token, finding] of [
      ["", "asks for a credential"],
      [WRONG_TOKEN, "The specs repository cannot be read"],
      [gitea.token, /Found 2 test plans, 2 feature specs in Shop\/specs on main.*The credential can push/],
    ]) {
      await specsFields.getByLabel("Access token").fill(token);
      await button(specsFields, "Test").click();
      await expect(specsFields).toContainText(finding);
    }
    await logsFields.getByLabel("Orchestration repository").fill(logs.cloneUrl);
    await page.keyboard.press("Tab");
    await expect(logsFields).toContainText(/Shares the specs repository's credential.*Found 1 registry, 1 event log/);
    await inspect(page, "connect-gitea");
    await button(page, "Connect").click();
    await expect(page.getByRole("heading", { name: "Needs you" })).toBeVisible();
  });

  await test.step("add the webhook, as JSON to one repository and as a form to the other", async () => {
    await page.goto(settings);
    await expect(page.getByRole("region", { name: "Incoming webhook" })).toContainText(webhookUrl);
    await button(page, "Make a secret").click();
    const secret = await page.getByRole("textbox", { name: "Secret" }).inputValue();
    await specs.addWebhook(relay.url, secret);
    const config = { url: relay.url, secret, content_type: "form" };
    await gitea.api("POST /repos/Shop/logs/hooks", { type: "gitea", active: true, events: ["push"], config });
  });

  await test.step("deliver a pass", async () => {
    await page.goto(`${server.url}/w/shop/proposals/new?task=${TASK}`);
    await button(page, "Draft the pass").click();
    await decideAll(page, "Accept");
    await button(page, "Approve and open pull request").click();
    await expect.poll(async () => (await api.issues())[0].labels).toContain("state:in-review");
    const [[pull], [issue]] = [await specs.pullRequests(), await api.issues()];
    expect(issue.labels.sort()).toEqual(["state:in-review", "type:qa-curation"]);
    expect(pull).toMatchObject({ branch: BRANCH, state: "open" });
    await expect(page.getByRole("link", { name: "Shop/api#1" })).toHaveAttribute("href", issue.url);
    const path = await page.getByRole("link", { name: /Go to pull request/ }).getAttribute("href");
    expect((await page.request.get(server.url + path, { maxRedirects: 0 })).headers().location).toBe(pull.url);
    expect((await page.request.get(`${server.url}/w/shop/pulls/${pull.number}`)).status()).toBe(404);
  });

  await test.step("merge on Gitea, then repeat and forge its deliveries", async () => {
    const [pull] = await specs.pullRequests();
    const curated = () => eventsOf(logs.gitDir, TASK).filter(({ event_type }) => /curated/.test(event_type));
    await specs.merge(pull.number, "squash");
    await expect(page.getByRole("link", { name: "See the event" })).toBeVisible();
    expect(curated()).toMatchObject([{ payload: { curation_pr_url: pull.url } }]);

    const deliveries = relay.deliveries.toReversed();
    expect(new Set(deliveries.map(({ headers, status }) => `${headers["content-type"]} ${status}`))).toEqual(
      new Set(["application/json 200", "application/x-www-form-urlencoded 200"]),
    );
    for (const { headers, body } of deliveries) {
      expect(await relay.send({ headers, body })).toBe(200);
      expect(await relay.send({ headers, body: body.toString().replace("Shop", "shop") })).toBe(401);
    }
    await page.goto(`${server.url}/w/shop/activity?actor=webhook`);
    await expect(page.getByRole("row", { name: /pull request #1 of Shop\/specs.*Gitea/ }).first()).toBeVisible();
    await page.goto(settings);
    await expect(specsFields).toContainText("A token is stored");
    await inspect(page, "settings-gitea");
    await confirm(page, "Rotate the secret");
    await expect(page.getByRole("textbox", { name: "Secret" })).toBeVisible();
    expect(await relay.send(deliveries[0])).toBe(401);
    expect(curated()).toHaveLength(1);
    expect(await specs.pullRequests()).toHaveLength(1);
  });

  await test.step("look for the token, after errors too", async () => {
    await page.goto(settings);
    await button(specsFields, "Replace").click();
    await specsFields.getByLabel("Access token").fill(gitea.token);
    await button(page, "Save repositories").click();
    await expect(specsFields).toContainText("A token is stored");
    await gitea.stop();
    await button(specsFields, "Test").click();
    await expect(specsFields).toContainText("The specs repository cannot be read");
    await page.getByRole("button", { name: /^Scan/ }).first().click();
    await expect(page.getByText("Unreachable").first()).toBeVisible();
    for (const path of ["", "/activity", "/activity/1", "/export/activity", "/deliveries", "/proposals/1"])
      replies.push(await (await page.request.get(`${server.url}/w/shop${path}`)).text());
    await page.unrouteAll({ behavior: "ignoreErrors" });

    const { stdout, stderr } = await server.stop();
    const file = join(folder, "backup.gz");
    await winnow(["backup", file, "--data-dir", server.dataDir]);
    const [pages, backup] = [replies.join("\n"), gunzipSync(readFileSync(file)).toString()];
    expect([pages, backup, spy.seen()]).toEqual(
      ["A token is stored", '"sealedCredential":"v1.', " push "].map((sign) => expect.stringContaining(sign)),
    );
    for (const [place, text] of Object.entries({ log: stdout + stderr, pages, backup, git: spy.seen() }))
      for (const secret of [gitea.token, WRONG_TOKEN].flatMap(formsOf))
        expect(text.includes(secret), place).toBe(false);
  });
});
