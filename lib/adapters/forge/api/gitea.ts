import { nullOn } from "../errors";
import type { ApiPull, Dialect } from "./dialect";
import { listOf } from "./paging";
import type { Session } from "./session";

const NEW_LABEL_COLOR = "#ededed";

/** Gitea passes over a label that it does not know, so a missing one is made first. An organisation's labels count. */
async function labelIds(session: Session, names: string[]): Promise<number[]> {
  const { octokit, at } = session;
  const known: { id: number; name: string }[] = await listOf(session, (page) =>
    octokit.rest.issues.listLabelsForRepo({ ...at, ...page }),
  );
  const find = (name: string) => known.find((label) => label.name.toLowerCase() === name.toLowerCase());
  if (!names.every(find)) {
    const shared = listOf<(typeof known)[number]>(session, (page) =>
      octokit.request("GET /orgs/{org}/labels", { org: at.owner, ...page }),
    );
    known.push(...((await shared.catch(nullOn(403, 404))) ?? []));
  }
  for (const name of names) {
    if (!find(name)) known.push((await octokit.rest.issues.createLabel({ ...at, name, color: NEW_LABEL_COLOR })).data);
  }
  return names.flatMap((name) => find(name)?.id ?? []);
}

/** Also Forgejo's. */
export const gitea: Dialect = {
  recentlyUpdatedFirst: { sort: "recentupdate" },
  issuesOnly: { type: "issues" },
  createdBy: (login) => ({ created_by: login }),

  // Once the branch is deleted, its `ref` is refs/pull/N/head.
  branchOf: ({ head }) => head.label,
  mergeBaseOf: async (_session, pull) => pull.merge_base || pull.base.sha,
  // There is no filter by branch, and listing every closed pull request is slow. As issues, Winnow's own are quickly read.
  async listPullsOf(session, _branch, marker) {
    const { octokit, at } = session;
    const pulls: ApiPull[] = await listOf(session, (page) =>
      octokit.rest.pulls.list({ ...at, ...page, state: "open" }),
    );
    const own = { ...at, ...gitea.createdBy(await session.login()), type: "pulls", state: "closed" } as const;
    for (const { number, body } of await listOf(session, (page) =>
      octokit.rest.issues.listForRepo({ ...own, ...page }),
    )) {
      if (body?.includes(marker)) pulls.push((await octokit.rest.pulls.get({ ...at, pull_number: number })).data);
    }
    return pulls;
  },
  async listCommitMessages(session, number) {
    const query = { ...session.at, pull_number: number, verification: false, files: false };
    const newestFirst = await listOf(session, (page) => session.octokit.rest.pulls.listCommits({ ...query, ...page }));
    return newestFirst.map(({ commit }) => commit.message).reverse();
  },

  async searchIssues({ octokit, at }, q) {
    return (await octokit.rest.issues.listForRepo({ ...at, ...gitea.issuesOnly, state: "all", q, limit: 50 })).data;
  },
  async createIssue(session, issue) {
    const labels = await labelIds(session, issue.labels);
    return (
      await session.octokit.request("POST /repos/{owner}/{repo}/issues" as string, { ...session.at, ...issue, labels })
    ).data;
  },
  async addLabel(session, index, name) {
    const labels = await labelIds(session, [name]);
    await session.octokit.request("POST /repos/{owner}/{repo}/issues/{index}/labels", { ...session.at, index, labels });
  },
  labelKey: ({ id }) => String(id),
};
