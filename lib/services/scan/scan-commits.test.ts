import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { git } from "@/lib/adapters/git/run";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { logPath, planPath, specPath } from "@/lib/formats/paths";
import { aFeature, aTest, aTwin, filed, NOW, ONE, specText, summaryOf, TWO } from "@/testing/builders";
import { scanCommits } from "./scan-commits";

async function aRepository() {
  const cwd = mkdtempSync(join(tmpdir(), "winnow-commits-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  await git(["init", "--quiet"], { cwd });
  return {
    /** Null deletes a path. */
    async commit(files, subject = "Change") {
      for (const [path, content] of Object.entries(files)) {
        rmSync(join(cwd, path), { recursive: true, force: true });
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        if (content?.linkTo) symlinkSync(content.linkTo, join(cwd, path));
        else if (content !== null) writeFileSync(join(cwd, path), content);
      }
      await git(["add", "--all"], { cwd });
      await git(["-c", "user.name=Ada", "-c", "user.email=ada@example.com", "commit", "-qm", subject], { cwd });
      return git(["rev-parse", "HEAD"], { cwd });
    },
    scan(commit, workspace = "kept", knownDigests = new Map()) {
      const ref = { gitDir: cwd, commit };
      const commits = { workspaceId: cwd + workspace, specs: ref, orchestration: ref, logs: { state: "read" } };
      return scanCommits(
        { commits, settings: DEFAULT_SETTINGS, now: NOW, rejected: new Set(), knownDigests },
        () => {},
      );
    },
  };
}

const first = aFeature(ONE, [aTwin("a"), aTest("b", { covers: "AC-2: sending" })]);
const withoutSecond = { [specPath(ONE)]: specText("- AC-1: Parcels are listed.") };

it("gives after each commit what a first scan of it gives", async () => {
  const repository = await aRepository();
  const steps = [
    [first, []],
    [aFeature(TWO, [aTwin("c"), aTest("d")]), ["proposed dedup c > a"]],
    [{ [planPath(TWO)]: null, ...withoutSecond }, ["proposed retire_orphan b"]],
    [{ [logPath(ONE)]: filed("b") }, ["refused retire_orphan b (open_regression)"]],
    [{ events: { linkTo: "product" } }, ["refused retire_orphan b (unreadable_log)"]],
    [{ events: null }, ["proposed retire_orphan b"]],
    [{ [logPath(ONE)]: "", [logPath(ONE).toLowerCase()]: filed("b") }, [expect.stringContaining("refused")]],
  ];
  for (const [files, candidates] of steps) {
    const commit = await repository.commit(files);
    const result = await repository.scan(commit);
    expect(summaryOf(result)).toEqual(candidates);
    expect(result).toEqual(await repository.scan(commit, commit));
  }
});

it("names the commit that removed a criterion, and returns only the features that changed", async () => {
  const repository = await aRepository();
  const before = await repository.scan(await repository.commit({ ...first, ...aFeature(TWO, [aTest("d")]) }));
  const commit = await repository.commit(withoutSecond, "Stop sending");
  const later = await repository.commit({ [specPath(ONE)]: specText("- AC-1: Reworded.") });

  const known = new Map(before.changedFeatures.map(({ id, digest }) => [id, digest]));
  const { candidates, changedFeatures } = await repository.scan(later, "kept", known);
  expect(candidates[0].finding.missing).toMatchObject([
    { text: "Parcels can be sent.", removal: { commit, author: "Ada", subject: "Stop sending" } },
  ]);
  expect(changedFeatures).toMatchObject([{ id: ONE, tests: [{ line: 5 }, { line: 10, state: "orphan" }] }]);
});

it("relinks by the text that history has for a renumbered criterion", async () => {
  const repository = await aRepository();
  await repository.commit(first);
  const commit = await repository.commit({ [specPath(ONE)]: specText().replace("AC-2", "AC-3") });
  expect(summaryOf(await repository.scan(commit))).toEqual(["suggested relink > b"]);
});
