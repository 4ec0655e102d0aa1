import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DAY_MS } from "@/lib/formats/time";
import { filesWrittenBy, withMoment } from "./writes";

test("the first write brings the moment, and only what was written is listed", async () => {
  const repository = mkdtempSync(join(tmpdir(), "winnow-test-"));
  onTestFinished(() => rmSync(repository, { recursive: true }));
  const bench = { repository, locate: async (path) => (path === "." ? repository : null) };
  mkdirSync(join(repository, "data"));
  writeFileSync(join(repository, "data/old.json"), "[]");
  const written = await filesWrittenBy(bench, () =>
    withMoment(bench, { afterMs: DAY_MS, atFirstWrite: true }, (reached) => {
      writeFileSync(join(repository, "data/lock"), "held");
      return reached();
    }),
  );
  expect(written).toEqual([{ path: "data/lock", text: "held" }]);
});
