import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { logPath, planPath } from "@/lib/formats/paths";
import {
  aFeature,
  anOrphan,
  aTest,
  aTwin,
  candidatesOf,
  FILED_AT,
  filed,
  NOW,
  ONE,
  resolved,
  scanOf,
  snapshotOf,
  summaryOf,
  TWO,
} from "@/testing/builders";
import { scanSuite } from "../scan";

const withOrphan = (options) => aFeature(ONE, [aTest("a"), anOrphan("o")], options);

it("words an open regression in the fixed form, for a retirement and a rename", async () => {
  const scan = await scanOf(withOrphan({ log: [filed("o"), filed("a")], body: "rename-request: a -> b" }));
  const reason = `open qa_regression_filed at ${FILED_AT} on ${ONE}/T01 without matching qa_regression_resolved`;
  expect(scan.candidates).toMatchObject(Array(2).fill({ status: "refused", reason }));
});

it("is not held back by a resolved regression, or by another feature's log", async () => {
  const other = aFeature(TWO, [aTest("z")], { log: [filed("o"), "{torn"] });
  const files = { ...withOrphan({ log: [filed("o"), resolved("o")] }), ...other };
  expect(await candidatesOf(files)).toEqual(["proposed retire_orphan o"]);
});

it("reads a log in UTF-16 without a byte order mark", async () => {
  const files = withOrphan({ log: [filed("o"), resolved("o")] });
  const log = Buffer.from(String(files[logPath(ONE)]), "utf16le");
  expect(await candidatesOf({ ...files, [logPath(ONE)]: log })).toEqual(["proposed retire_orphan o"]);
});

it("names the unreadable line", async () => {
  const { candidates } = await scanOf(withOrphan({ log: [filed("a"), "", "{torn"] }));
  expect(candidates).toMatchObject([{ status: "refused", reason: expect.stringContaining(`line 3 of events/${ONE}`) }]);
});

it("refuses every removal when the logs cannot be fetched", async () => {
  const snapshot = await snapshotOf(withOrphan(), { state: "unavailable", cause: "offline" });
  expect(summaryOf(scanSuite(snapshot, DEFAULT_SETTINGS, NOW))).toEqual(["refused retire_orphan o (unreadable_log)"]);
});

it.each([
  [[anOrphan("z"), anOrphan("y")], [], ["proposed retire_orphan y", "refused retire_orphan z (last_test)"]],
  [
    [anOrphan("z"), anOrphan("y")],
    [filed("y")],
    ["refused retire_orphan y (open_regression)", "proposed retire_orphan z"],
  ],
  [[anOrphan("z"), aTwin("y")], [], ["refused retire_orphan z (last_test)", "proposed dedup y > a"]],
])("counts removals together, in test-id order, case %#", async (tests, log, expected) => {
  expect(await candidatesOf({ ...aFeature(ONE, tests, { log }), ...aFeature(TWO, [aTwin("a")]) })).toEqual(expected);
});

it.each([
  ["npm start &", true],
  ["PORT=1 nohup ./serve > log 2>&1 & sleep 2", true],
  ["(cd api && ./serve &)", true],
  ["./serve &> log &", true],
  ["bash -c 'npm start &'", true],
  ["docker compose -f a.yml up -d", true],
  ["sudo systemctl start api", true],
  ["make build && make check 2>&1", false],
  ["curl 'http://x/?a=1&b=2' -d 'a &'", false],
  ["curl http://x/?a=1&b=2", false],
  ["curl http://x & curl http://x & wait", false],
  ["docker run --rm image check", false],
])("%j is set-up for a later test: %s", async (command, isSetUp) => {
  const files = aFeature(ONE, [anOrphan("o", { commands: [command] }), aTest("a")]);
  expect(await candidatesOf(files)).toEqual([
    isSetUp ? "refused retire_orphan o (set_up)" : "proposed retire_orphan o",
  ]);
});

it("lets a service go when no later test needs it", async () => {
  const commands = ["npm start &"];
  const files = aFeature(ONE, [aTest("a"), anOrphan("o", { commands }), aTest("b", { commands })]);
  expect(await candidatesOf(files)).toEqual(["proposed retire_orphan o"]);
});

it.each([
  ["ID=$(curl http://x)", "curl http://x/$ID"],
  ["curl -o seed.json http://x", "jq . seed.json"],
])("keeps %j for %j", async (first, second) => {
  const files = aFeature(ONE, [anOrphan("o", { commands: [first] }), aTest("a", { commands: [second] })]);
  expect(await candidatesOf(files)).toEqual(["refused retire_orphan o (set_up)"]);
});

it("refuses to remove an anchor that another entry uses", async () => {
  const files = aFeature(ONE, [anOrphan("o"), aTest("a", { expected: "alias" })]);
  files[planPath(ONE)] = files[planPath(ONE)].replace("expected: ", "expected: &ok ").replace('"alias"', "*ok");
  expect(await candidatesOf(files)).toEqual(["refused retire_orphan o (invalid_result)"]);
});
