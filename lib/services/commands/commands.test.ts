import { describe, expect, test, vi } from "vitest";
import { installationForFile } from "@/testing/installation-for-file";
import { changeRepositories } from "../workspaces/change-repositories";
import { followRename } from "../workspaces/renames";
import { fetchDefaultBranch, requireRepository } from "../workspaces/repositories";
import { pruneCommandLogs, withCommands } from "./run";
import { commandSettingsOf, disableCommands, emptyCache, enableCommands } from "./settings";

const winnow = await installationForFile();

async function connect() {
  const code = winnow.repository({ "api/a.txt": "a\n" });
  const ctx = await winnow.connect({ code });
  const repository = await requireRepository(ctx, "code");
  const { commit } = await fetchDefaultBranch(ctx, repository);
  return { code, ctx, repository, commit, name: repository.name };
}

describe("command settings", () => {
  test("are the owner's until delegated, and the wrapper and variables stay so", async () => {
    const { ctx, name } = await connect();
    const [admin, reviewer] = [await winnow.member(ctx, "admin"), await winnow.member(ctx, "reviewer")];
    const token = { ...ctx, actor: { type: "token", name: "CI" }, grant: { scopes: ["read", "configure"] } };
    await expect(enableCommands(admin, name, { isDelegated: true })).rejects.toThrow("Only the owner");
    await enableCommands(ctx, name, { wrapper: "nice", variables: ["A"] });
    await disableCommands(admin, name);
    await expect(enableCommands(admin, name, {})).rejects.toThrow("Only the owner");

    await enableCommands(ctx, name, { isDelegated: true });
    await enableCommands(admin, name, { setUp: "make", wrapper: "", variables: ["B"], isDelegated: false });
    const expected = { isEnabled: true, setUp: "make", wrapper: "nice", variables: ["A"], isDelegated: true };
    expect(await commandSettingsOf(ctx, name)).toMatchObject(expected);
    for (const other of [reviewer, token])
      await expect(enableCommands(other, name, {})).rejects.toMatchObject({ code: "forbidden" });
    const where = { workspaceId: ctx.workspace.id, action: { startsWith: "commands." } };
    const actions = (await ctx.db.activity.findMany({ where, orderBy: { id: "asc" } })).map(({ action }) => action);
    expect(actions).toEqual(["commands.enabled", "commands.disabled", "commands.enabled", "commands.changed"]);
  });

  test("refuse bad input, saying why", async () => {
    const { ctx, name } = await connect();
    const own = ["WINNOW_SECRET", "database_url", "WINNOW_OIDC_CLIENT_SECRET", "PGPASSWORD", "AUTH_SECRET"];
    for (const [input, why] of [
      ...own.map((variable) => [{ variables: [variable] }, `${variable} is one of Winnow's own`]),
      [{ variables: ["A=b"] }, "by name alone"],
      [{ variables: ["HOME"] }, "sets HOME"],
      ...["..", "a/../../b", "/etc", "/"].map((folder) => [{ folder }, "inside the repository"]),
      ...["a | b", "a $B", "a *.js"].map((wrapper) => [{ wrapper }, "no shell"]),
      ...["0", "1.5", "soon"].map((timeLimitMinutes) => [{ timeLimitMinutes }, "whole number of minutes"]),
    ])
      await expect(enableCommands(ctx, name, input)).rejects.toThrow(why);
    await expect(enableCommands(ctx, "other/repo", {})).rejects.toThrow("not found");
    expect((await commandSettingsOf(ctx, name)).isEnabled).toBe(false);
  });

  test("outlast a save of the repositories and a rename, but not the repository's removal", async () => {
    const { ctx, code, name } = await connect();
    const isOn = async (repository) => (await commandSettingsOf(ctx, repository)).isEnabled;
    const save = ({ location }) => changeRepositories(ctx, [{ role: "code", location }]);
    await enableCommands(ctx, name, {});
    await save(code);
    await followRename(ctx.db, ctx, { from: name, to: "shop/new" });
    expect([await isOn(name), await isOn("shop/new")]).toEqual([false, true]);
    await save(code);
    expect(await isOn("shop/new")).toBe(false);
  });
});

test("commands run only while on, are stored, and need approval on a commit that is on no branch", async () => {
  const { ctx, code, repository, commit, name } = await connect();
  const setUp = (request) => withCommands(ctx, { repository, commit, ...request }, (session) => session.setUp());
  await expect(setUp()).rejects.toThrow(`Commands are off for ${name}`);

  vi.stubEnv("COLOUR", "red");
  const script = 'mkdir -p "$PIP_CACHE_DIR"\necho "$COLOUR$(cat a.txt)" | tee -a "$PIP_CACHE_DIR/x" >/dev/null';
  await enableCommands(ctx, name, {
    setUp: `${script}\ncat "$PIP_CACHE_DIR/x"`,
    folder: "./api/",
    variables: ["COLOUR"],
  });
  await setUp();
  const { id } = await setUp();
  const stored = () => ctx.db.commandRun.findUnique({ where: { id } });
  expect(await stored()).toMatchObject({ commit, folder: "api", exitCode: 0, log: "reda\nreda\n" });

  const stray = code.commit({}, { branch: "stray" });
  await fetchDefaultBranch(ctx, repository);
  code.git("push", "origin", ":stray");
  await fetchDefaultBranch(ctx, repository);
  await expect(setUp({ commit: stray })).rejects.toThrow("an admin must approve each run");
  expect((await setUp({ commit: stray, approvedBy: "Ada" })).log).toBe("a\n");
  await emptyCache(ctx, name);

  await withCommands(ctx, { repository, commit }, async (session) => {
    expect((await session.setUp()).log).toBe("reda\n");
    await disableCommands(ctx, name);
    await expect(session.setUp()).rejects.toThrow("Commands are off");
  });
  winnow.advanceClock(91 * 86_400_000);
  await pruneCommandLogs(ctx);
  expect((await stored()).log).toBe("");
});
