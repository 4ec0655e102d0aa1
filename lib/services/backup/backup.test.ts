import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listMigrations } from "@/lib/adapters/database/migrate";
import { copyBlankDatabase } from "@/testing/blank-database";
import { createBackup } from "./create";
import { restoreBackup } from "./restore";
import { withDatabase } from "./store";

const folder = mkdtempSync(join(tmpdir(), "winnow-backup-"));
const source = { dataDir: join(folder, "source") };
const file = join(folder, "backup.gz");
const ENTRY = {
  workspaceId: "w",
  at: new Date("2026-03-01T10:00:00.123Z"),
  actorType: "user",
  actorName: "Zoë",
  action: "a.b",
};

beforeAll(async () => {
  await copyBlankDatabase(source.dataDir);
  await withDatabase(source, listMigrations(), async ({ db }) => {
    await db.workspace.create({ data: { id: "w", slug: "shop", name: "Shop" } });
    await db.activity.createMany({
      data: Array.from({ length: 1200 }, (_, n) => ({ ...ENTRY, summary: `"${n}"\n\\u0000 🚲`, detail: { n } })),
    });
  });
  await createBackup(source, file);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a restored database has every row and the key, takes new rows, and is not restored over", async () => {
  const target = { dataDir: join(folder, "target") };
  await copyBlankDatabase(target.dataDir);
  expect(await restoreBackup(target, file)).toEqual({ rows: 1201, files: 0 });
  await expect(restoreBackup(target, file)).rejects.toThrow("This database is in use");

  const [key, restoredKey] = [source, target].map(({ dataDir }) => readFileSync(join(dataDir, "secret.key"), "utf8"));
  expect(restoredKey).toBe(key);
  await withDatabase(target, listMigrations(), async ({ db }) => {
    expect(await db.activity.findUnique({ where: { id: 1200 } })).toMatchObject({
      ...ENTRY,
      summary: '"1199"\n\\u0000 🚲',
      detail: { n: 1199 },
    });
    expect(await db.activity.create({ data: { ...ENTRY, summary: "Later" } })).toMatchObject({ id: 1201 });
  });
});

test("a backup is private, never replaces a file, and needs data to back up", async () => {
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await expect(createBackup(source, file)).rejects.toThrow("already exists");
  await expect(createBackup({ dataDir: join(folder, "typo") }, join(folder, "new.gz"))).rejects.toThrow(
    "There is no Winnow data",
  );
});

const edited = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()));

test.each([
  ["is cut short", (bytes) => bytes.subarray(0, bytes.length - 20), "unexpected end of file"],
  ["is some other file", () => "plain text", "incorrect header check"],
  ["is empty", () => gzipSync(""), "is empty"],
  [
    "comes from a newer Winnow",
    edited((text) => text.replace('"migrations":[', '"migrations":["29990101000000_later",')),
    "newer Winnow",
  ],
  [
    "names a file outside the demo",
    edited((text) => `${text}{"type":"demo_file","path":"../secret.key","base64":""}\n`),
    "not a record",
  ],
])("a backup that %s is refused before anything is written", async (_case, damage, cause) => {
  const [damaged, dataDir] = [join(folder, "damaged.gz"), join(folder, "untouched")];
  writeFileSync(damaged, damage(readFileSync(file)));
  await expect(restoreBackup({ dataDir }, damaged)).rejects.toThrow(cause);
  expect(existsSync(dataDir)).toBe(false);
});
