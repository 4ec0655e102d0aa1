import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "@/lib/adapters/package-root";
import { writeFiles } from "./git-repository";

const FORBIDDEN = {
  "lib/formats": ["@/lib/engines/x", "../adapters/x", "@/lib/services/x", "node:fs", "node:fs/promises"],
  "lib/engines": ["@/lib/adapters/git/run", "../services/x", "@/components/x", "node:child_process", "execa"],
  "lib/adapters": ["@/lib/engines/x", "../services/x", "@/lib/cli/x", "@/app/x"],
  "lib/services": ["../cli/x", "@/app/x", "@/components/x", "next/headers"],
  "lib/cli": ["@/lib/adapters/x", "@/app/x"],
  app: ["@/lib/adapters/database/client", "@/lib/cli/x"],
  components: ["../lib/adapters/x"],
};
const ALLOWED = {
  "lib/formats": ["./x", "yaml"],
  "lib/engines": ["@/lib/formats/x", "node:crypto"],
  "lib/adapters": ["@/lib/formats/x", "node:fs"],
  "lib/services": ["@/lib/adapters/x", "@/lib/engines/x"],
  "lib/cli": ["@/lib/services/x"],
  app: ["@/lib/services/x", "@/components/x"],
};

const importsOf = (byLayer) =>
  Object.entries(byLayer).flatMap(([layer, sources]) => sources.map((source) => ({ layer, source })));

test("the linter rejects every import that runs against the layers, and no other", () => {
  const imports = [...importsOf(FORBIDDEN), ...importsOf(ALLOWED)];
  const fileOf = ({ layer }, index) => `${layer}/sample-${index}.ts`;
  const config = JSON.parse(readFileSync(join(packageRoot(), "biome.json"), "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "winnow-test-"));
  try {
    writeFiles(folder, {
      "biome.json": JSON.stringify({ ...config, $schema: undefined, vcs: undefined }),
      ...Object.fromEntries(
        imports.map((it, index) => [fileOf(it, index), `import { x } from "${it.source}";\n\nexport const y = x;\n`]),
      ),
    });
    const biome = join(packageRoot(), "node_modules/@biomejs/biome/bin/biome");
    const args = [biome, "lint", "--reporter=github", "--max-diagnostics=none"];
    const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    const errors = stdout.split("\n").filter((line) => /^::error .*noRestrictedImports/.test(line));
    const rejected = imports.filter((it, index) => errors.some((line) => line.includes(fileOf(it, index))));
    expect(rejected).toEqual(importsOf(FORBIDDEN));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
