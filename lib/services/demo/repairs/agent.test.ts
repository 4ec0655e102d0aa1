import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { MOST_FIXES } from "@/lib/engines/verification/loop";
import { CATEGORIES } from "@/lib/formats/verification/model";
import { AGENT_FILES, DEMO_AGENT } from "../wallet/gift-cards/agent";
import { FAULTY_REPAIRS, MENDED_REPAIRS } from "./service";

test("the demo's agent mends all six faults within a cycle's fixes, and then knows no more", () => {
  const cwd = mkdtempSync(join(tmpdir(), "winnow-repairs-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries({ ...AGENT_FILES, ...FAULTY_REPAIRS })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const hand = (packet) =>
    execaSync("sh", ["-c", DEMO_AGENT.command], { cwd, input: JSON.stringify(packet), reject: false });
  const failures = CATEGORIES.map((category) => ({ scenario: { id: category, category } }));

  let diagnosed = hand({ kind: "diagnose", failures });
  for (let fixes = 0; !diagnosed.failed && fixes < MOST_FIXES; fixes++) {
    hand({ kind: "fix", diagnosis: JSON.parse(diagnosed.stdout) });
    diagnosed = hand({ kind: "diagnose", failures });
  }
  expect(diagnosed.stderr).toContain("knows only the faults of the repairs service");
  for (const [path, text] of Object.entries(MENDED_REPAIRS)) expect(readFileSync(join(cwd, path), "utf8")).toBe(text);
});
