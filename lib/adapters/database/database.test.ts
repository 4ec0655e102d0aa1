import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { pendingSchemaChanges } from "@/scripts/schema-diff";
import { copyBlankDatabase } from "@/testing/blank-database";
import { lockFolder } from "./folder-lock";
import { listMigrations, migrate } from "./migrate";
import { openDatabase } from "./open";

const root = mkdtempSync(join(tmpdir(), "winnow-test-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function newFolder(name) {
  mkdirSync(join(root, name));
  return join(root, name);
}

test("the migrations build exactly what the schema describes", async () => {
  expect(await pendingSchemaChanges()).toBe("");
});

test("a migration applies once, whole or not at all, and a newer Winnow's database is refused", async () => {
  const dataDir = newFolder("migrated");
  await copyBlankDatabase(dataDir);
  const { executeSql, close } = await openDatabase({ dataDir, onError: console.error });
  try {
    await expect(openDatabase({ dataDir })).rejects.toThrow("Another Winnow");
    const withNext = (sql) => [...listMigrations(), { name: "29990101000000_next", sql }];
    await expect(migrate(executeSql, withNext("CREATE TABLE next (); SELECT 1/0"))).rejects.toThrow("by zero");
    await migrate(executeSql, withNext("CREATE TABLE next ()"));
    await migrate(executeSql, withNext("CREATE TABLE next ()"));
  } finally {
    await close();
  }
  await expect(openDatabase({ dataDir })).rejects.toThrow("newer Winnow");
  await (await lockFolder(dataDir))();
});

test.each([
  ["short", "short"],
  ["too long for a socket", "long-".repeat(25)],
])("a folder whose path is %s is locked against other processes, until the holder is killed", async (_name, name) => {
  const folder = newFolder(name);
  const script = `const { lockFolder } = await import(${JSON.stringify(join(import.meta.dirname, "folder-lock.ts"))});
    await lockFolder(process.argv[1]); console.log("held"); process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, folder]);
  const ended = once(holder, "exit");
  try {
    await once(holder.stdout, "data");
    await expect(lockFolder(folder)).rejects.toThrow("Another Winnow");
  } finally {
    holder.kill("SIGKILL");
    await ended;
  }
  const starters = await Promise.allSettled([lockFolder(folder), lockFolder(folder)]);
  expect(starters.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await Promise.all(starters.map(({ value: unlock }) => unlock?.()));
});
