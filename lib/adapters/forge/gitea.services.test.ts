import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { everyForgeContract } from "@/testing/forge-contract/every-forge";
import { hostedForgeContract } from "@/testing/forge-contract/hosted-forges";
import { BRANCH, hostedSubject, pullRequestFor } from "@/testing/forge-contract/subject";
import { startGitea } from "@/testing/gitea";
import { gitea as dialect } from "./api/gitea";
import { PATIENCE } from "./api/patience";
import { withSession } from "./api/session";
import { checkAccess } from "./hosted";

const gitea = await startGitea();
afterAll(() => gitea.stop());

everyForgeContract(() => hostedSubject(gitea));
hostedForgeContract(gitea);

test("a token's scopes count, as well as its account's rights", async () => {
  const { hosted } = (await hostedSubject(gitea)).repository;
  const checkScopes = async (...scopes) =>
    checkAccess({ ...hosted, credential: { kind: "token", token: await gitea.createToken(scopes) } });
  expect(await checkScopes("read:repository", "read:user")).toEqual({ canPush: false });
  await expect(checkScopes("write:repository")).rejects.toThrow("read:user");
});

test("an organisation's label is used, and not made again in the repository", async () => {
  const { forge, name } = await hostedSubject(gitea);
  await gitea.api("POST /orgs/shop/labels", { name: "shared", color: "#cccccc" });
  const issue = await forge.ensureIssue({ title: "Flaky", body: "", labels: ["shared", "own"], marker: "m" });
  expect(issue.labels.sort()).toEqual(["own", "shared"]);
  expect((await gitea.api(`GET /repos/${name}/labels`)).data).toMatchObject([{ name: "own" }]);
});

test("the search that reaches older issues finds a task's ID", async () => {
  const { repository } = await hostedSubject(gitea);
  await repository.close(await repository.createIssue({ title: "[FEAT-2026-0001/T05] Curate" }));
  await repository.createIssue({ title: "Another" });
  const found = withSession(repository.hosted, PATIENCE, (session) =>
    dialect.searchIssues(session, "[FEAT-2026-0001/T05]"),
  );
  expect(await found).toMatchObject([{ number: 1 }]);
});

test("text arrives whole, wherever its characters fall in a request", async () => {
  const { forge, name, repository } = await hostedSubject(gitea);
  const issue = { repository: name, number: await repository.createIssue({ title: "Text" }) };
  const texts = fc.string({ unit: fc.constantFrom(...'aé→🌾\\"\n'), minLength: 1000, maxLength: 3000 });
  const arrivesWhole = async (text) => {
    await forge.ensureIssueComment(issue, "m", `${text}.`);
    expect(await repository.comments(issue.number)).toMatchObject([{ body: `<!-- winnow m -->\n\n${text}.` }]);
  };
  await fc.assert(fc.asyncProperty(texts, arrivesWhole), { numRuns: 30, endOnFailure: true });
});

test("a renamed repository is still read, and a write says that it has moved", async () => {
  const { forge, name, repository } = await hostedSubject(gitea);
  await repository.commit({ a: "1" }, { branch: BRANCH });
  const { number } = await forge.ensurePullRequest(pullRequestFor("a"));
  await gitea.api(`PATCH /repos/${name}`, { name: "renamed" });
  expect(await forge.getPullRequest(number)).toMatchObject({ branch: BRANCH });
  await expect(forge.ensurePullRequestComment(number, "m", "Hello")).rejects.toThrow("has moved");
});
