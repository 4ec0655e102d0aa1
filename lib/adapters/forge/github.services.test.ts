import { afterAll, describe, expect, test } from "vitest";
import { everyForgeContract } from "@/testing/forge-contract/every-forge";
import { hostedForgeContract } from "@/testing/forge-contract/hosted-forges";
import { hostedSubject, openPullRequest } from "@/testing/forge-contract/subject";
import { startGitHubDouble } from "@/testing/github-double";
import { openApiInspector } from "@/testing/github-double/openapi";

const inspect = await openApiInspector();
const github = await startGitHubDouble({ inspect });
// This fails if any request or reply departed from the description.
afterAll(() => github.stop());

everyForgeContract(() => hostedSubject(github));
describe("with a token", () => hostedForgeContract(github));
describe("with an App", () => hostedForgeContract(github, github.access.appCredential()));

test("an issue older than the newest 500 is searched for", async () => {
  const { forge, repository, name } = await hostedSubject(github);
  const titles = [
    "[FEAT-2026-0001/T05] Old",
    "FEAT 2026 0001 T05",
    ...Array(500).fill("Hay"),
    "[FEAT-2026-0001/T05] New",
  ];
  for (const title of titles) await repository.createIssue({ title });
  expect(await forge.findIssues(name, "[FEAT-2026-0001/T05]")).toMatchObject([{ number: 1 }, { number: 503 }]);
});

test("the description rejects a wrong request or reply, and that fails the double", async () => {
  const opening = {};
  const strict = await startGitHubDouble({
    inspect(request, reply) {
      if (request.method !== "POST") return [];
      Object.assign(opening, { request, reply });
      return inspect(request, { ...reply, body: { ...reply.body, number: "1" } });
    },
  });
  await openPullRequest(await hostedSubject(strict));
  await expect(strict.stop()).rejects.toThrow("reply/number must be integer");

  const { request, reply } = opening;
  const faultsOf = (requestChange, replyChange = {}) =>
    inspect({ ...request, ...requestChange }, { ...reply, ...replyChange }).join();
  expect(faultsOf({})).toBe("");
  expect(faultsOf({}, { body: { ...reply.body, head: undefined } })).toContain("must have required property 'head'");
  expect(faultsOf({}, { body: { ...reply.body, title: null } })).toContain("reply/title must be string");
  expect(faultsOf({}, { body: { ...reply.body, merged_at: "today" } })).toContain('format "date-time"');
  expect(faultsOf({}, { status: 200 })).toContain("never answers 200");
  expect(faultsOf({ body: Buffer.from('{"head":"a","Do":"merge"}') })).toMatch(/no field Do.*required property 'base'/);
  expect(faultsOf({ url: new URL("?limit=50", request.url) })).toContain("no parameter limit");
  expect(faultsOf({ method: "PUT" })).toContain("no such operation");
});
