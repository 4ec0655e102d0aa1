import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { startThread } from "@/lib/adapters/thread";
import { installationForFile } from "@/testing/installation-for-file";
import { filesOf, junitOf, zipOf } from "@/testing/reports";
import { knownTests } from "../results/catalogue";
import { getRun } from "../results/view-run";
import { fetchDefaultBranch, requireRepository } from "../workspaces/repositories";
import { readSpooled } from "./read-spooled";
import { storeReports } from "./store-reports";

const winnow = await installationForFile();
const code = winnow.repository({ "shop.test.js": "" });
const connect = () => winnow.connect({ code });
const commit = "ab12".repeat(10);
const [A, B, C] = [junitOf({ a: "." }), junitOf({ b: "F" }), junitOf({ c: "s" })];

const upload = (ctx, contents, details = {}) => storeReports(ctx, details, filesOf(contents));
const statuses = ({ files }) => files.map(({ status }) => status).join(" ");
const titles = async (ctx) => (await knownTests(ctx)).map(({ title }) => title).join("");

test("shards join, and the same report counts once: at once, later, or packed", async () => {
  const ctx = await connect();
  const both = await Promise.all([upload(ctx, { "a.xml": A }, { commit }), upload(ctx, { "a.xml": A }, { commit })]);
  expect(both.map(statuses).sort()).toEqual(["duplicate", "stored"]);
  const later = await upload(ctx, { "a.gz": gzipSync(A), b: B, copy: B }, { commit, branch: "refs/heads/main" });
  expect(statuses(later)).toBe("duplicate stored duplicate");
  expect(await getRun(ctx, 1)).toMatchObject({
    total: 2,
    failed: 1,
    receipts: [{ fileName: "a.xml" }, { fileName: "b" }],
  });
  expect((await upload(ctx, { "a.xml": A }, { commit, attempt: "2" })).run.number).toBe(2);
});

test("a run of many files gives its first receipts, and the rest on request", async () => {
  const ctx = await connect();
  await upload(
    ctx,
    Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`f${at}`, junitOf({ [`t${at}`]: "." })])),
  );
  const [first, all] = [await getRun(ctx, 1), await getRun(ctx, 1, true)];
  expect([first.receipts, first.receiptCount, all.receipts.length]).toEqual([all.receipts.slice(0, 20), 21, 21]);
});

test.each([
  [commit.slice(0, 7), commit],
  [commit, commit.slice(0, 9)],
])("a commit that Winnow has not fetched is the same as %s and as %s", async (first, second) => {
  const ctx = await connect();
  await upload(ctx, { A }, { commit: first });
  const later = await upload(ctx, { A, B }, { commit: second });
  expect([later.run.number, statuses(later)]).toEqual([1, "duplicate stored"]);
});

test("with no commit, files join the run that has them all, or that they have all of", async () => {
  const ctx = await connect();
  const runs = [];
  for (const files of [{ A }, { A }, { A, B }, { B }, { A, C }, { C, A }])
    runs.push((await upload(ctx, files)).run.number);
  expect(runs).toEqual([1, 1, 1, 1, 2, 2]);
});

test("a truncated or foreign file leaves nothing behind, and holds back no other", async () => {
  const ctx = await connect();
  const scratch = join(winnow.folder, "tmp");
  mkdirSync(scratch);
  vi.stubEnv("TMPDIR", scratch);
  const cut = junitOf({ x: ".", y: "." }).slice(0, -20);
  const bad = { cut, page: "<html></html>", gz: gzipSync(C).subarray(0, -6), zip: zipOf({ C }).subarray(0, -30) };
  expect(await upload(ctx, bad)).toMatchObject({
    run: null,
    files: [/cut short/, /HTML/, /gzip file is damaged/, /zip is damaged/].map((cause) => ({
      status: "refused",
      reason: expect.stringMatching(cause),
    })),
  });
  expect(statuses(await upload(ctx, { cut, A }))).toBe("refused stored");

  async function* interrupted() {
    yield* filesOf({ B: B.padEnd(1_100_000) });
    throw new Error("The sender left");
  }
  await expect(storeReports(ctx, {}, interrupted())).rejects.toThrow("The sender left");
  vi.unstubAllEnvs();
  expect([await titles(ctx), readdirSync(scratch)]).toEqual(["a", []]);
});

test("in a zip, what is no report is skipped and a damaged report is refused", async () => {
  const ctx = await connect();
  const entries = { "a.xml": A, "b.xml.gz": gzipSync(B), "pom.xml": "<project/>", "x.log": "[INFO] hi", "dir/": "" };
  // Large enough to be read from disk.
  entries["shot.png"] = randomBytes(1_100_000);
  const { files } = await upload(ctx, { "r.zip": zipOf({ ...entries, "c.xml": C.slice(0, -5) }), logs: zipOf({}) });
  expect(files.map(({ fileName, status }) => `${fileName} ${status}`)).toEqual([
    "r.zip/a.xml stored",
    "r.zip/b.xml.gz stored",
    "r.zip/pom.xml skipped",
    "r.zip/x.log skipped",
    "r.zip/shot.png skipped",
    "r.zip/c.xml refused",
    "logs refused",
  ]);
});

test.each([
  [gzipSync(A + " ".repeat(2000)), "expands to more than the limit of 1 kB"],
  [zipOf({ A, long: B + " ".repeat(900) }), "expands to more than the limit of 1 kB"],
  [zipOf({ A, B, C }), "over the limit of 2 entries"],
])("an archive past a limit is refused whole (%#)", async (bytes, cause) => {
  const labels = { root: "", repository: "", variant: "" };
  expect(
    await readSpooled({ files: [{ fileName: "big", content: bytes }], labels, limits: { bytes: 1024, entries: 2 } }),
  ).toEqual([{ fileName: "big", status: "refused", reason: expect.stringContaining(cause) }]);
});

test("a file that exhausts the reader's memory is refused, and the others are read", async () => {
  const readers = startThread("reader-thread.js", { idleMs: 0, heapMegabytes: 16 });
  const names = Array.from({ length: 30_000 }, (_, index) => [String(index).padEnd(900, "é"), "."]);
  const { files } = await upload({ ...(await connect()), readers }, { A, huge: junitOf(Object.fromEntries(names)) });
  await readers.stop();
  expect(files).toMatchObject([{ status: "stored" }, { reason: expect.stringContaining("too much memory") }]);
});

test("a test has one name on every machine, and a history for each variant", async () => {
  const ctx = await connect();
  const from = (file, mark, details) => upload(ctx, { r: junitOf({ a: mark }, { file }) }, { commit, ...details });
  await from("/home/runner/work/api/api/test/a.js", ".", { variant: "linux" });
  await from("/srv/ci/test/a.js", ".", { variant: "linux", root: "/srv/ci" });
  await from("D:\\a\\api\\api\\test\\a.js", "F", { variant: "windows" });
  expect(await knownTests(ctx)).toMatchObject(["linux", "windows"].map((variant) => ({ file: "test/a.js", variant })));
  expect(await getRun(ctx, 1)).toMatchObject({ passed: 1, failed: 1, flaky: 0 });
});

test("a short commit is expanded, and only a plausible time is believed", async () => {
  const ctx = await connect();
  const { commit: head } = await fetchDefaultBranch(ctx, await requireRepository(ctx, "code"));
  const runAt = async (timestamp) => {
    const details = { commit: head.slice(0, 8).toUpperCase(), build: timestamp };
    return getRun(ctx, (await upload(ctx, { r: junitOf({ a: "." }, { timestamp }) }, details)).run.number);
  };
  expect(await runAt("2026-05-30T08:00:00Z")).toMatchObject({ commit: head, startedAt: new Date("2026-05-30T08:00Z") });
  expect((await runAt("1970-01-01T00:00:00Z")).startedAt).toEqual(ctx.now());
  expect((await runAt("2031-01-01T00:00:00Z")).startedAt).toEqual(ctx.now());
});

test("wrong details, or a viewer, are refused before anything is read", async () => {
  const ctx = await connect();
  for (const [details, cause] of [
    [{ commit: "main" }, "hexadecimal"],
    [{ url: "javascript:alert(1)" }, "http or https"],
    [{ attempt: "second" }, "whole number"],
    [{ repository: "shop/web" }, 'no repository "shop/web"'],
  ]) {
    await expect(upload(ctx, { A }, details)).rejects.toThrow(cause);
  }
  await expect(upload(await winnow.member(ctx, "viewer"), { A })).rejects.toThrow("reviewer role");
  await expect(upload(ctx, {})).rejects.toThrow("no file");
});

test("files keep their order and content across batches, in memory or on disk", async () => {
  const sizes = { a: 300, b: 1, c: 1100, d: 1100, e: 300, f: 1 };
  const contents = Object.entries(sizes).map(([title, kB]) => [
    title,
    junitOf({ [title]: "." }) + " ".repeat(kB * 1024),
  ]);
  const ctx = await connect();
  await upload(ctx, Object.fromEntries(contents));
  expect(await titles(ctx)).toBe("abcdef");
});
