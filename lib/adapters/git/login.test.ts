import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { basicAuthOf, clearLeftoverLogins, withLogin } from "./login";
import { listRemoteBranches } from "./remote";
import { tryGit } from "./run";

const LOGIN = { username: "winnow", password: "s3cret-token-of-the-test" };
const HEADER = `Basic ${basicAuthOf(LOGIN)}`;

/** A server on loopback that keeps each request's Authorization header. */
async function listen(reply) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization);
    reply(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}`;
  return { seen, site, remote: { location: `${site}/shop/specs.git`, login: async () => LOGIN } };
}

test("a login is in a private file for as long as it is used, and goes to its own URL alone", async () => {
  const [own, other] = [await listen((reply) => reply.end()), await listen((reply) => reply.end())];
  let file = "";
  const work = withLogin(own.remote.location, LOGIN, async (env) => {
    file = env.GIT_CONFIG_VALUE_0;
    expect([statSync(dirname(file)).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
    expect(readFileSync(file, "utf8")).toContain(HEADER);
    for (const url of [other.remote.location, `${own.site}/shop/other.git`])
      await tryGit(["ls-remote", url], { cwd: tmpdir(), env });
    expect(new Set([...own.seen, ...other.seen])).toEqual(new Set([undefined]));
    await tryGit(["ls-remote", own.remote.location], { cwd: tmpdir(), env });
    expect(own.seen.at(-1)).toBe(HEADER);
    throw new Error("The work failed");
  });
  await expect(work).rejects.toThrow("The work failed");
  expect(existsSync(dirname(file))).toBe(false);
});

test("a login does not follow a redirect", async () => {
  const other = await listen((reply) => reply.end());
  const own = await listen((reply, { url }) => reply.writeHead(301, { location: other.site + url }).end());
  await expect(listRemoteBranches(own.remote)).rejects.toThrow("it has moved");
  expect(own.seen).toEqual([HEADER]);
  expect(other.seen).toEqual([]);
});

test("a refusal says what is wrong, and does not repeat a login that the server quotes", async () => {
  const { remote } = await listen((reply) => reply.writeHead(401, { "www-authenticate": "Basic" }).end());
  await expect(listRemoteBranches(remote)).rejects.toThrow("the forge refused the credential");
  await expect(listRemoteBranches({ location: remote.location })).rejects.toThrow("Winnow has none for it");

  const quoting = await listen((reply, { headers }) =>
    reply.writeHead(500, { "content-type": "text/plain" }).end(`Got ${headers.authorization}, ${LOGIN.password}`),
  );
  await expect(listRemoteBranches(quoting.remote)).rejects.toThrow("Got Basic [credential], [credential]");
});

test("the logins of a dead process are cleared, and those in use are not", async () => {
  const folderOf = (pid) => mkdtempSync(join(tmpdir(), `winnow-login-${pid}-`));
  const [dead, old, live] = [spawnSync("git", ["--version"]).pid, process.pid, process.pid].map(folderOf);
  utimesSync(old, 0, 0);
  await clearLeftoverLogins();
  expect([dead, old, live].map(existsSync)).toEqual([false, false, true]);
  rmSync(live, { recursive: true });
});
