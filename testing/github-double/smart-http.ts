import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { plainGit } from "../git-repository";
import { type Caller, rightsOf } from "./access";
import type { Site } from "./api";
import type { Reply, Request } from "./exchange";
import { noticePushes } from "./pulls";

/** Only a push over HTTP has a REMOTE_USER. The person pushes to the folder. */
const PROTECTION_HOOK = `#!/bin/sh
[ -n "$REMOTE_USER" ] || exit 0
git config --get-all double.protected | grep -qxF "$1" || exit 0
echo "error: GH006: Protected branch update failed for $1." >&2
echo "error: Changes must be made through a pull request." >&2
exit 1
`;

export function createBareRepository(gitDir: string): void {
  mkdirSync(join(gitDir, "hooks"), { recursive: true });
  plainGit(gitDir, ["init", "--bare", "--template=", "--initial-branch=main"]);
  writeFileSync(join(gitDir, "hooks", "update"), PROTECTION_HOOK, { mode: 0o755 });
}

const plain = (status: number, text: string, headers = {}): Reply => ({
  status,
  headers: { "content-type": "text/plain", ...headers },
  body: Buffer.from(text),
});
const CHALLENGE = plain(401, "Invalid username or token.", { "www-authenticate": 'Basic realm="GitHub"' });

export async function answerGit(
  { access, repos }: Site,
  { method, path, url, headers, body }: Request,
): Promise<Reply> {
  const [, name, service] =
    /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-(?:upload|receive)-pack)$/.exec(path) ?? [];
  if (!name) return plain(404, "Not Found");
  let caller: Caller | null;
  try {
    caller = access.callerOf(headers.authorization);
  } catch {
    return CHALLENGE;
  }
  const repo = repos.get(name.toLowerCase());
  const rights = repo ? rightsOf(caller, repo) : "none";
  const isPush = url.href.endsWith("git-receive-pack");
  if (!caller && (isPush || rights === "none")) return CHALLENGE;
  if (!repo || rights === "none") return plain(404, "Repository not found.");
  if (isPush && rights !== "write") return plain(403, `Permission to ${repo.name}.git denied to ${caller?.login}.`);

  const env = {
    ...{ PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", GIT_HTTP_EXPORT_ALL: "1" },
    ...{ GIT_PROJECT_ROOT: repo.gitDir, PATH_INFO: service, QUERY_STRING: url.search.slice(1), REQUEST_METHOD: method },
    ...{ CONTENT_TYPE: headers["content-type"], HTTP_CONTENT_ENCODING: headers["content-encoding"] },
    ...{ GIT_PROTOCOL: headers["git-protocol"], REMOTE_USER: caller?.login },
  };
  const options = {
    env,
    extendEnv: false,
    input: body,
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
  } as const;
  const output = Buffer.from((await execa("git", ["http-backend"], options)).stdout);
  if (isPush && method === "POST") noticePushes(repo);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  const { Status: status = "200", ...rest } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return { status: Number.parseInt(status, 10), headers: rest, body: output.subarray(end + 4) };
}
