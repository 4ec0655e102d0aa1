import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { formsOf, spyOnGit } from "@/testing/git-spy";
import { startGitHubDouble } from "@/testing/github-double";
import { installationForFile } from "@/testing/installation-for-file";
import { BRANCH, ORCHESTRATION_FILES, openShop, SPECS_FILES, TASK } from "@/testing/shop";
import { Team } from "@/testing/team";
import { closePullRequest } from "../local-forge/merge";
import { changeRepositories, listRepositories } from "./change-repositories";
import { connectWorkspace } from "./connect";
import { readCredential } from "./credentials";
import { enterWorkspace } from "./enter";
import { inspectRepository } from "./inspect-repository";
import { issueLinkOf } from "./issue-link";
import { fetchDefaultBranch, forgeOf, repositoriesOf } from "./repositories";

const winnow = await installationForFile();
const { owner, runtime } = winnow;
const [github, elsewhere] = [await startGitHubDouble(), await startGitHubDouble()];
afterAll(() => Promise.all([github.stop(), elsewhere.stop()]));

const [specsFrom, logsFrom] = [SPECS_FILES, ORCHESTRATION_FILES].map((files) => winnow.repository(files).location);
const specs = await github.createRepository("Shop/Specs", { private: true, from: specsFrom });
const logs = await github.createRepository("shop/logs", { private: true, from: logsFrom });
const open = await github.createRepository("shop/open", { access: "read", from: specsFrom });
const { credential } = specs.hosted;
const on = ({ cloneUrl }, role = "specs", more = {}) => ({ role, location: cloneUrl, forge: "github", ...more });

async function connect(...repositories) {
  return enterWorkspace(owner, (await connectWorkspace(owner, { name: "Shop", repositories })).slug);
}
const kindsIn = async (ctx) => (await listRepositories(ctx)).map((view) => view.credential?.kind ?? null);

describe("testing a repository on a forge", () => {
  test("finds its real name, the branch of a pasted page, and whether the credential can push", async () => {
    await specs.commit({ "notes.md": "" }, { branch: "release/1" });
    const location = `${github.siteUrl}/shop/specs/tree/release/1/product`;
    expect(await inspectRepository(owner, on(specs, "specs", { location, credential }))).toMatchObject({
      name: "Shop/Specs",
      location: specs.cloneUrl,
      defaultBranch: "release/1",
      found: ["2 test plans", "2 feature specs"],
      canPush: true,
    });
    expect(await inspectRepository(owner, on(open), [on(logs, "code", { credential })])).toMatchObject({
      canPush: false,
    });
    expect(await inspectRepository(owner, on(open))).toMatchObject({ hasCredential: false, canPush: false });
  });

  const secret = "ghp_wrong0wrong0wrong";
  const token = (text) => ({ credential: { kind: "token", token: text } });
  test.each([
    ["no credential", {}, "asks for a credential"],
    ["a wrong token", token(secret), "cannot be read"],
    ["a token with more in it", token(`token ${secret}`), "That is not a token"],
    ["a token in the URL", { location: specs.cloneUrl.replace("//", `//${secret}@`) }, "out of the URL"],
    ["a token for a location", { location: secret, forge: "local" }, "neither an absolute path"],
    ["a token for a key", { credential: { kind: "app", appId: "1", privateKey: secret } }, "not an App's private key"],
    ["a token for plain git", { forge: "local", ...token(secret) }, "Choose its forge"],
    ["an App on Gitea", { forge: "gitea", credential: github.access.appCredential() }, "Only GitHub has Apps"],
    ["a path on a forge", { location: specsFrom }, "URL on its forge"],
  ])("refuses %s, without repeating it", async (_name, more, message) => {
    const error = await inspectRepository(owner, on(specs, "specs", more)).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "invalid", message: expect.stringContaining(message) });
    expect(error.stack).not.toContain(secret);
  });
});

describe("a credential", () => {
  test("entered once serves its site, and those that share it follow when it is replaced or removed", async () => {
    const form = (...credentials) =>
      [on(open), on(open, "orchestration"), on(open, "code")].map((row, at) => ({
        ...row,
        credential: credentials[at],
      }));
    const app = github.access.appCredential();
    const ctx = await connect(...form(undefined, credential));
    expect(await kindsIn(ctx)).toEqual(["token", "token", "token"]);
    for (const [credentials, kinds] of [
      [[], ["token", "token", "token"]],
      [[app], ["app", "app", "app"]],
      [
        [undefined, credential],
        ["app", "token", "app"],
      ],
      [[null], [null, "token", null]],
    ]) {
      await changeRepositories(ctx, form(...credentials));
      expect(await kindsIn(ctx)).toEqual(kinds);
    }
  });

  test("never goes to another site, even if the stored location is changed", async () => {
    const moved = await elsewhere.createRepository("Shop/Specs", { from: specsFrom });
    const ctx = await connect(on(specs, "specs", { credential }));
    const [stored] = await repositoriesOf(ctx);
    expect(await inspectRepository(ctx, on(specs))).toMatchObject({ canPush: true });
    expect(await inspectRepository(ctx, on(moved), [on(logs, "code", { credential })])).toMatchObject({
      hasCredential: false,
    });
    await expect(fetchDefaultBranch(runtime, { ...stored, location: moved.cloneUrl })).rejects.toThrow("be decrypted");

    await changeRepositories(ctx, [on(moved)]);
    expect(await kindsIn(ctx)).toEqual([null]);
    expect(new Set(elsewhere.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
  });

  test("that was sealed under another secret says so, and can be replaced or removed", async () => {
    const ctx = { ...(await connect(on(specs, "specs", { credential }))), secret: "another" };
    const [stored] = await repositoriesOf(ctx);
    const advice = /credential for Shop\/Specs cannot be decrypted.*enter it again/;
    expect(() => forgeOf(ctx, stored)).toThrow(advice);
    await expect(fetchDefaultBranch(ctx, stored)).rejects.toThrow(advice);
    expect(await kindsIn(ctx)).toEqual(["unreadable"]);

    await changeRepositories(ctx, [on(specs, "specs", { credential })]);
    expect(readCredential(ctx, (await repositoriesOf(ctx))[0])).toEqual(credential);
    await changeRepositories(ctx, [on(specs, "specs", { credential: null })]);
    expect(await kindsIn(ctx)).toEqual([null]);
  });

  test("of an App delivers a pass, and neither its key nor its tokens reach git's process, a row or a view", async () => {
    const spy = spyOnGit(join(winnow.folder, "spy"));
    vi.stubEnv("PATH", spy.path);
    onTestFinished(vi.unstubAllEnvs);
    const app = github.access.appCredential();
    const inOneLine = { ...app, privateKey: app.privateKey.replaceAll("\n", " ") };
    const ctx = await connect(on(specs, "specs", { credential: inOneLine }), on(logs, "orchestration"));
    const team = new Team(winnow, ctx, specs, logs);
    await team.scan();
    await team.draft({ task: TASK });
    expect(await team.deliver()).toMatchObject({ state: "pr_open" });
    expect(await specs.pullRequests()).toMatchObject([{ branch: BRANCH }]);
    expect(await issueLinkOf(ctx, TASK)).toEqual({ name: "shop/api#7", href: `${github.siteUrl}/shop/api/issues/7` });

    const stored = await repositoriesOf(ctx);
    const keyLine = readCredential(ctx, stored[0]).privateKey.split("\n")[5];
    const shown = JSON.stringify([await listRepositories(ctx), await runtime.db.activity.findMany()]);
    expect(spy.seen()).toMatch(/^git .* push .*Shop\/Specs\.git/m);
    expect(shown).not.toContain(stored[0].sealedCredential);
    for (const secret of [keyLine, ...github.access.installationTokens().flatMap(formsOf)])
      expect(spy.seen() + shown + JSON.stringify(stored)).not.toContain(secret);
  });
});

test("an open pull request is still followed after its repository is renamed", async () => {
  const renamed = await github.createRepository("shop/Plans", { from: specsFrom });
  const form = [on(renamed, "specs", { credential })];
  const team = new Team(winnow, await connect(...form), renamed, logs);
  await team.draft();
  await team.deliver();
  // The double has no renames, but it answers to a name in any case, as a forge does to an old name.
  const [where, old] = [{ workspaceId: team.ctx.workspace.id }, "shop/plans"];
  await runtime.db.repository.updateMany({ where, data: { name: old } });
  await runtime.db.delivery.updateMany({ where, data: { repository: old, url: `${github.siteUrl}/${old}/pull/1` } });

  await expect(changeRepositories(team.ctx, [on(specs, "specs", { credential })])).rejects.toThrow("still following");
  await changeRepositories(team.ctx, form);
  await renamed.merge(1);
  await team.watch();
  expect(await runtime.db.delivery.findMany({ where })).toMatchObject([
    { repository: "shop/Plans", url: `${github.siteUrl}/shop/Plans/pull/1`, mergeCommit: renamed.head() },
  ]);
});

test("a public repository with no credential stays on the local forge", async () => {
  const ctx = await connect(on(open));
  const [stored] = await repositoriesOf(ctx);
  expect(await fetchDefaultBranch(ctx, stored)).toMatchObject({ commit: open.head() });
  expect(forgeOf(ctx, stored).pullRequestNumberOf(`${runtime.publicUrl}/w/${ctx.workspace.slug}/pulls/3`)).toBe(3);
});

test("a repository leaves the local forge only once its pull requests there are finished", async () => {
  const team = await openShop(winnow);
  await team.draft();
  await team.deliver();
  const form = [on(specs, "specs", { credential }), { role: "orchestration", location: team.orchestration.location }];
  await expect(changeRepositories(team.ctx, form)).rejects.toThrow("#1 is open on Winnow's local forge");
  await closePullRequest(team.ctx, 1);
  await changeRepositories(team.ctx, form);
  expect((await listRepositories(team.ctx))[0]).toMatchObject({
    name: "Shop/Specs",
    url: `${github.siteUrl}/Shop/Specs`,
  });
});
