import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { withScratchFolder } from "@/lib/adapters/scratch";

const VERSION = "24.0.0";
const MEMBER = "package/generated/api.github.com.json";

/** GitHub's OpenAPI description. Its package unpacks to hundreds of megabytes, so only this one file is kept. */
export async function loadDescription(): Promise<ReturnType<typeof JSON.parse>> {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "winnow");
  const file = join(cache, `github-openapi-${VERSION}.json`);
  if (!existsSync(file)) {
    mkdirSync(cache, { recursive: true });
    const draft = `${file}.${process.pid}`;
    await withScratchFolder(async (cwd) => {
      await execa("npm", ["pack", "--silent", `@octokit/openapi@${VERSION}`], { cwd });
      await execa("tar", ["-xzOf", `octokit-openapi-${VERSION}.tgz`, MEMBER], {
        cwd,
        stdout: { file: draft },
        buffer: { stdout: false },
      });
    });
    renameSync(draft, file);
  }
  return JSON.parse(readFileSync(file, "utf8"));
}
