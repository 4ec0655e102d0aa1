import { freePort } from "@/lib/adapters/loopback/port";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";
import { awaitingScripts } from "./support/readiness";
import { button } from "./support/review";
import { startServer, winnow } from "./support/server";
import { CLIENT, startGithub, startOidc, startProxy } from "./support/sign-in-providers";

test.describe("a stranger", () => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test("cannot use the printed link a second time", async ({ page, server }) => {
    await page.goto(server.link);
    await expect(page.getByText("This link has been used")).toBeVisible();
  });
});

test("a new member sets a password, signs out, and signs in with it", async ({ member }) => {
  const page = await member("Noor", "reviewer");
  await page.getByRole("link", { name: "Set a password" }).click();
  await page.getByLabel("New password").fill("a long enough phrase");
  await button(page, "Save password").click();
  await page.getByRole("button", { name: "Noor" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();

  await page.waitForURL("**/sign-in");
  await page.goto("/w/demo/tests?q=unlock");
  await page.getByLabel("Email").fill("Noor@example.com");
  await page.getByLabel("Password").fill("not the right one");
  await button(page, "Sign in").click();
  await expect(page.getByText("do not match")).toBeVisible();
  await page.getByLabel("Password").fill("a long enough phrase");
  await button(page, "Sign in").click();
  await expect(page).toHaveURL("/w/demo/tests?q=unlock");
});

const larkspur = { id: 70, login: "Larkspur" };
const AT_GITHUB = {
  octo: {
    id: 1,
    memberships: [{ id: 60, login: "hobby" }, larkspur].map((organization) => ({ state: "active", organization })),
  },
  guest: {
    id: 2,
    emails: [{ email: "guest@larkspur.example", primary: true, verified: false }],
    memberships: [{ state: "pending", organization: larkspur }],
  },
};
const AT_OIDC = {
  Ida: { email: "ida@larkspur.example", email_verified: true },
  Namesake: { email: "admin@localhost", email_verified: true },
};

test.describe("behind a proxy, with GitHub and an OIDC provider", () => {
  let [proxy, github, oidc, server] = [];
  test.beforeAll(async () => {
    proxy = await startProxy();
    [github, oidc] = [await startGithub(proxy.url, AT_GITHUB), await startOidc(proxy.url, AT_OIDC)];
    const port = await freePort();
    proxy.target = `http://127.0.0.1:${port}`;
    const env = {
      WINNOW_GITHUB_URL: github.url,
      WINNOW_GITHUB_CLIENT_ID: CLIENT.id,
      WINNOW_GITHUB_CLIENT_SECRET: CLIENT.secret,
      WINNOW_OIDC_ISSUER: oidc.url,
      WINNOW_OIDC_CLIENT_ID: CLIENT.id,
      WINNOW_OIDC_CLIENT_SECRET: CLIENT.secret,
      WINNOW_OIDC_NAME: "Staff ID",
    };
    server = await startServer(["--demo", "--port", port, "--public-url", proxy.url], { env, isFirstStart: true });
  });
  test.afterAll(async () => {
    await server?.remove();
    for (const peer of [proxy, github, oidc]) peer?.stop();
  });

  test("people get in by an allow-list or an admin, and by nothing else", async ({ browser }) => {
    const WANTED = "/w/demo/candidates?kind=dedup";
    const open = async () =>
      awaitingScripts(await browser.newPage({ baseURL: proxy.url, storageState: { cookies: [], origins: [] } }));
    const [admin, page] = [await open(), await open()];
    const press = async (on, ...names) => {
      for (const name of names) await button(on, name).click();
    };
    const arrive = async (provider, who) => {
      await page.context().clearCookies();
      await page.goto(WANTED);
      await press(page, `Continue with ${provider}`, who);
    };

    await admin.goto(server.link);
    await admin.waitForURL("**/w/demo");
    await admin.goto("/w/demo/settings/members");
    for (const [kind, value] of Object.entries({ github_organisation: "larkspur", domain: "larkspur.example" })) {
      await admin.getByLabel("Match by").selectOption(kind);
      await admin.getByLabel("Value").fill(value);
      await press(admin, "Allow");
      await expect(admin.getByText(value, { exact: true })).toBeVisible();
    }

    await arrive("Staff ID", "Cancel");
    await expect(page.getByText("The sign-in was cancelled")).toBeVisible();
    await inspect(page, "sign-in-providers");
    await press(page, "Continue with Staff ID", "Ida");
    await expect(page).toHaveURL(WANTED);
    await arrive("GitHub", "octo");
    await expect(page).toHaveURL(WANTED);

    await arrive("GitHub", "guest");
    await expect(page.getByText("Ask Admin to give you a role")).toBeVisible();
    await inspect(page, "no-role");
    await admin.reload();
    await expect(admin.getByText("@guest at GitHub · no verified address")).toBeVisible();
    await inspect(admin, "members-providers");
    await press(admin, "Give role");
    await expect(admin.getByLabel("Role of guest")).toHaveValue("viewer");
    await press(page, "Check again", "guest");
    await expect(page).toHaveURL(WANTED);

    await arrive("Staff ID", "Namesake");
    await expect(page.getByText("An account here already has your email address")).toBeVisible();
    await admin.goto("/account");
    await press(admin, "Connect GitHub", "octo");
    await expect(admin.getByText("already belongs to someone else")).toBeVisible();
    await press(admin, "Connect Staff ID", "Namesake");
    await expect(admin.getByText("admin@localhost at Staff ID")).toBeVisible();
    await inspect(admin, "account-providers");
    await press(page, "Continue with Staff ID");
    await expect(page.getByRole("button", { name: "Admin" })).toContainText("owner");

    await page.context().clearCookies();
    await page.goto(WANTED);
    oidc.stop();
    await press(page, "Continue with Staff ID");
    await expect(page.getByText("The sign-in did not finish")).toBeVisible();
    const { stderr } = await server.stop();
    expect(stderr).toContain("A sign-in failed");
    expect(stderr).not.toMatch(new RegExp(`${CLIENT.secret}|gho_`));
    await Promise.all([admin.close(), page.close()]);
  });
});

test("a second server on the same data folder is refused", async ({ server }) => {
  const { exitCode, stderr } = await winnow(["serve", "--port", "0", "--data-dir", server.dataDir]);
  expect(stderr).toContain("Another Winnow is already using the data folder");
  expect(exitCode).toBe(2);
});
