import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { packageRoot } from "@/lib/adapters/package-root";
import { logPath, planPath, registryPath, specPath } from "@/lib/formats/paths";
import { encodeText } from "@/lib/formats/text";
import {
  aFeature,
  anOrphan,
  aTest,
  aTwin,
  failed,
  filed,
  NOW,
  ONE,
  planText,
  specText,
  THREE,
  TWO,
} from "@/testing/builders";

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "winnow-scan-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content.linkTo) symlinkSync(join(folder, content.linkTo), join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  return folder;
}

const winnow = (cwd, ...args) => spawnSync(process.execPath, [join(packageRoot(), "dist/cli.js"), ...args], { cwd });
const scan = (cwd, ...args) => winnow(cwd, "scan", "--specs", ".", "--orchestration", ".", ...args);

function scanJson(files, ...args) {
  const { status, stdout, stderr } = scan(folderWith(files), "--json", ...args);
  expect([status, String(stderr)]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

const ref = (test_id, feature = ONE) => ({ feature, test_id });
const withOrphan = (feature, options) => aFeature(feature, [aTest(feature.toLowerCase()), anOrphan("o")], options);

it("prints each kind of candidate with the documented fields", () => {
  const moved = aTest("m", { covers: "AC-7: Parcels can be sent." });
  const tests = [aTwin("a"), aTwin("b"), aTwin("c"), anOrphan("o"), moved, aTest("r"), aTest("x"), aTest("y")];
  const log = [filed("c"), ...[1, 2, 3].map((day) => failed(["x", "y"], day))];
  const reason = expect.any(String);
  expect(
    scanJson(aFeature(ONE, tests, { log, body: "rename-request: r -> s" }), "--now", NOW.toISOString()),
  ).toMatchObject({
    plans_scanned: 1,
    settings: { cofailure_min_joint: 3 },
    problems: [],
    candidates: [
      { kind: "retire_orphan", status: "proposed", retire: [ref("o")], keep: null, reason },
      { kind: "dedup", status: "proposed", retire: [ref("b")], keep: ref("a"), reason },
      { kind: "dedup", status: "refused", retire: [ref("c")], keep: ref("a"), reason },
      { kind: "rename", status: "proposed", retire: [ref("r")], keep: ref("s"), reason },
      { kind: "relink", status: "suggested", retire: [], keep: ref("m"), reason },
      { kind: "consolidate", status: "suggested", retire: [ref("y")], keep: ref("x"), reason },
    ],
  });
});

it("reports a broken plan, a torn log line and a wrong setting, and goes on", () => {
  const result = scanJson({
    ...aFeature(ONE, [aTest("Bad")]),
    ...withOrphan(TWO, { log: ["", '{"torn'] }),
    ...withOrphan(THREE),
    "winnow.config.yaml": "budget: 1",
  });
  expect(result.problems).toMatchObject([
    { file: "winnow.config.yaml", line: 1 },
    { file: logPath(TWO), line: 2 },
    { file: planPath(ONE), line: 5, message: expect.stringContaining('"Bad"') },
  ]);
  expect(result.candidates.map(({ status }) => status)).toEqual(["refused", "proposed"]);
});

it.each([
  [logPath(ONE), "elsewhere/file", ["refused"]],
  ["events", "elsewhere", ["refused"]],
  [planPath(ONE), "elsewhere/file", []],
  [specPath(ONE), "elsewhere/file", []],
  ["product/features", "elsewhere", []],
])("follows no link at %s, and removes nothing that it might protect", (path, linkTo, statuses) => {
  const files = Object.entries(withOrphan(ONE)).filter(([name]) => !name.startsWith(path));
  const others = { "elsewhere/file": "", [registryPath(ONE)]: specText() };
  const result = scanJson({ ...Object.fromEntries(files), ...others, [path]: { linkTo } });
  expect(result.problems).toMatchObject([{ file: path, message: expect.stringContaining("symbolic link") }]);
  expect(result.candidates.map(({ status }) => status)).toEqual(statuses);
});

it.each([
  [[], "--specs"],
  [["--specs", "nowhere"], "does not exist"],
  [["--specs", ".", "--orchestration", "nowhere"], "does not exist"],
  [["--specs", ".", "--now", "2026-02-30"], "Give a time"],
  [["--specs", ".", "--set", "cofailure_min_join=2"], '"cofailure_min_joint"'],
])("exits 2 with one line for %j", (args, cause) => {
  const { status, stdout, stderr } = winnow(folderWith({}), "scan", ...args);
  expect([status, String(stdout)]).toEqual([2, ""]);
  expect(String(stderr).split("\n")).toEqual([expect.stringContaining(cause), ""]);
});

it("tells people when regression protection is off", () => {
  expect(String(winnow(folderWith(withOrphan(ONE)), "scan", "--specs", ".").stdout)).toMatch(
    /1 proposed.*protection is off/s,
  );
});

it("prints a patch that git applies, in each plan's own encoding and line ends", () => {
  const forms = [
    ["utf-8", "\n", "No final newline"],
    ["utf-8", "\r\n", "Prose\n"],
    ["utf-8-bom", "\n", ""],
    ["utf-16le", "\r\n", "é"],
    ["utf-16be", "\n", ""],
  ];
  const plansWith = (orphans) =>
    forms.map(([encoding, lineEnd, body], index) => {
      const id = `FEAT-2026-010${index}`;
      const text = planText(id, [aTest(`t${index}`), ...orphans], body).replaceAll("\n", lineEnd);
      return { id, bytes: encodeText({ encoding, text }) };
    });
  const files = plansWith([anOrphan("o")]).flatMap(({ id, bytes }) => [
    [planPath(id), bytes],
    [specPath(id), specText()],
  ]);
  const folder = folderWith(Object.fromEntries(files));

  expect(spawnSync("git", ["apply"], { cwd: folder, input: scan(folder, "--patch").stdout }).status).toBe(0);
  for (const { id, bytes } of plansWith([])) expect(readFileSync(join(folder, planPath(id)))).toEqual(bytes);
  expect(scan(folder, "--patch")).toMatchObject({ status: 0, stdout: Buffer.alloc(0) });
});
