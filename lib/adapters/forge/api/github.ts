import { LRUCache } from "lru-cache";
import type { ApiPull, Dialect } from "./dialect";
import { listOf } from "./paging";

const MOST_COMMITS_LISTED = 250;

/** Two commits' merge base never changes, and every poll would spend a request on it. */
const mergeBases = new LRUCache<string, string>({ max: 5000 });

const rangeOf = ({ base, head }: ApiPull): string => `${base.sha}...${head.sha}`;

export const github: Dialect = {
  recentlyUpdatedFirst: { sort: "updated", direction: "desc" },
  issuesOnly: {},
  createdBy: (creator) => ({ creator }),

  branchOf: ({ head }) => head.ref,
  // A pull request's `base.sha` is a tip of the base branch, which may be past the point where the branch left it.
  async mergeBaseOf({ octokit, at }, pull) {
    const basehead = rangeOf(pull);
    const known = mergeBases.get(basehead);
    if (known) return known;
    const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...at, basehead, per_page: 1 });
    mergeBases.set(basehead, data.merge_base_commit.sha);
    return data.merge_base_commit.sha;
  },
  listPullsOf(session, branch) {
    const { octokit, at } = session;
    return listOf(session, (page) =>
      octokit.rest.pulls.list({ ...at, ...page, state: "all", head: `${at.owner}:${branch}` }),
    );
  },
  async listCommitMessages(session, number) {
    const { octokit, at } = session;
    const pull = { ...at, pull_number: number };
    const listed = await listOf(session, (page) => octokit.rest.pulls.listCommits({ ...pull, ...page }));
    if (listed.length < MOST_COMMITS_LISTED) return listed.map(({ commit }) => commit.message);

    const basehead = rangeOf((await octokit.rest.pulls.get(pull)).data);
    const compared = await listOf(session, async (page) => {
      const { data, headers } = await octokit.rest.repos.compareCommitsWithBasehead({ ...at, ...page, basehead });
      return { data: data.commits, headers: { ...headers, "x-total-count": data.total_commits } };
    });
    return compared.map(({ commit }) => commit.message);
  },

  async searchIssues({ octokit, hosted }, inTitle) {
    const q = `repo:${hosted.repository} is:issue in:title "${inTitle.replace(/["\\]/g, " ")}"`;
    return (await octokit.request("GET /search/issues", { q, per_page: 100 })).data.items;
  },
  createIssue: async ({ octokit, at }, issue) => (await octokit.rest.issues.create({ ...at, ...issue })).data,
  async addLabel({ octokit, at }, number, name) {
    await octokit.rest.issues.addLabels({ ...at, issue_number: number, labels: [name] });
  },
  labelKey: ({ name }) => name ?? "",
};
