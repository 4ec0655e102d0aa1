import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GitRepository } from "@/testing/git-repository";
import { installationForFile } from "@/testing/installation-for-file";
import { ORCHESTRATION_FILES, openShop, SPECS_FILES } from "@/testing/shop";
import { decline } from "../proposals/decline";
import { changeRepositories, listRepositories } from "./change-repositories";
import { connectWorkspace } from "./connect";
import { enterWorkspace } from "./enter";
import { inspectRepository } from "./inspect-repository";
import { removeWorkspace } from "./remove";
import { mirrorsFolder } from "./repositories";

const winnow = await installationForFile();
const { db } = winnow.runtime;
const inspect = (location, more = {}) => inspectRepository(winnow.owner, { role: "specs", location, ...more });

describe("inspecting a repository", () => {
  test("says what a bare one holds, by path or by URL, and warns when that does not fit its role", async () => {
    const { location } = winnow.repository(SPECS_FILES);
    const expected = {
      defaultBranch: "main",
      found: ["2 test plans", "2 feature specs"],
      warning: null,
      canPush: true,
    };
    expect(await inspect(`${location}/`)).toMatchObject({ ...expected, location });
    expect(await inspect(`file://${location}`)).toMatchObject(expected);
    expect((await inspect(location, { role: "orchestration" })).warning).toContain("Is this the orchestration");
    await expect(inspect(location, { branch: "trunk" })).rejects.toThrow('no branch "trunk". It has main.');
  });

  test("counts a code repository's test files", async () => {
    const { location } = winnow.repository({ "src/a.js": "", "src/a.test.js": "", "tests/test_b.py": "" });
    expect(await inspect(location, { role: "code" })).toMatchObject({ found: ["2 test files"], warning: null });
  });

  test("takes main of a working copy, whatever is checked out", async () => {
    const repository = winnow.repository(ORCHESTRATION_FILES, { isBare: false });
    repository.git("checkout", "-b", "an-experiment");
    expect(await inspect(repository.location, { role: "orchestration" })).toMatchObject({
      defaultBranch: "main",
      found: ["1 registry", "1 event log"],
    });
  });

  test.each([
    ["a missing path", () => join(winnow.folder, "nowhere"), "cannot be read"],
    ["a plain folder", () => winnow.folder, "cannot be read"],
    ["an empty repository", () => winnow.repository(null).location, "no commits yet"],
    ["a relative path", () => "specs", "neither an absolute path"],
    ["an option", () => "--version", "neither an absolute path"],
  ])("refuses %s", async (_name, locationOf, message) => {
    await expect(inspect(locationOf())).rejects.toMatchObject({
      code: "invalid",
      message: expect.stringContaining(message),
    });
  });
});

describe("a workspace", () => {
  test("gets a slug of its own, and is not made when a repository is wrong", async () => {
    const specs = { role: "specs", location: winnow.repository(SPECS_FILES).location };
    const connect = (name, repositories = [specs]) => connectWorkspace(winnow.owner, { name, repositories });
    await expect(connect("Café", [specs, specs])).rejects.toThrow("at most one specs");
    await expect(connect("Café", [specs, { role: "code", location: winnow.folder }])).rejects.toThrow("code repo");
    const made = [await connect("Café"), await connect("Demo"), ...(await Promise.all([connect("店"), connect("店")]))];
    expect(made.map(({ slug }) => slug).sort()).toEqual(["cafe", "demo-2", "workspace", "workspace-2"]);
  });

  test("gives namesake repositories names of their own", async () => {
    const code = ["one", "two"].map((parent) => new GitRepository(join(winnow.folder, parent, "api")));
    for (const repository of code) repository.commit({ "README.md": "" });
    const repositories = code.map(({ location }) => ({ role: "code", location }));
    const ctx = await enterWorkspace(
      winnow.owner,
      (await connectWorkspace(winnow.owner, { name: "Two", repositories })).slug,
    );
    expect((await listRepositories(ctx)).map(({ name }) => name)).toEqual(["local/api", "local/api-2"]);
  });

  test("keeps its orchestration repository while a proposal relies on it", async () => {
    const team = await openShop(winnow);
    await team.draft();
    const specsAlone = [{ role: "specs", location: team.specs.location }];
    await expect(changeRepositories(team.ctx, specsAlone)).rejects.toMatchObject({ code: "conflict" });
    await decline(team.ctx, team.number, {});
    await changeRepositories(team.ctx, specsAlone);
    expect(await listRepositories(await winnow.member(team.ctx, "admin"))).toMatchObject([{ location: null }]);
  });

  test("has an append-only activity, which goes with it, and leaves the team's repositories behind", async () => {
    const team = await openShop(winnow);
    await team.scan();
    const { id, slug } = team.ctx.workspace;
    const where = { workspaceId: id };
    await expect(db.activity.updateMany({ where, data: { summary: "" } })).rejects.toThrow("append-only");
    await expect(db.activity.deleteMany({ where })).rejects.toThrow("append-only");

    await removeWorkspace(team.ctx);
    await expect(enterWorkspace(winnow.owner, slug)).rejects.toMatchObject({ code: "not_found" });
    expect(await db.activity.count({ where })).toBe(0);
    expect(existsSync(mirrorsFolder(winnow.runtime, id))).toBe(false);
    expect(team.specs.branches()).toEqual(["main"]);
  });
});
