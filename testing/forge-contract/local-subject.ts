import { localForge } from "@/lib/adapters/forge/local";
import { mergeLocalPullRequest } from "@/lib/adapters/forge/local/pull-requests";
import { localForgeOptions, requireRepository } from "@/lib/services/workspaces/repositories";
import type { Installation } from "../installation";
import { personsGit } from "../test-forge";
import type { Subject } from "./subject";

export async function localSubject(winnow: Installation): Promise<Subject> {
  const specs = winnow.repository({ "README.md": "Specs\n" });
  const ctx = await winnow.connect({ specs });
  const options = localForgeOptions(ctx, await requireRepository(ctx, "specs"));
  const { db, workspaceId, repository: name } = options;
  const forge = localForge(options);
  const threads = (kind?: string) =>
    db.localThread.findMany({ where: { workspaceId, kind }, orderBy: { number: "asc" }, include: { comments: true } });
  // Issues are numbered apart from pull requests here, and start high so that a number names one thread.
  let lastIssue = 100;
  const threadOf = async (number: number) => (await threads()).find((thread) => thread.number === number);

  const repository = {
    ...personsGit({ gitDir: specs.location, pushUrl: specs.location, checkout: `${specs.checkout}-person` }),
    async createIssue({ title, labels = [] }) {
      await forge.getIssue({ repository: name, number: ++lastIssue }, { title, labels });
      return lastIssue;
    },
    async merge(number, method = "merge", { deleteBranch = false } = {}) {
      const thread = await threadOf(number);
      if (method === "rebase") {
        specs.git("fetch", "origin");
        specs.git("rebase", "origin/main", thread.headCommit);
        specs.git("push", "origin", "HEAD:main");
      } else await mergeLocalPullRequest(options, thread, method, { name: "Pat", email: "pat@example.com" });
      if (deleteBranch) specs.git("push", "origin", `:${thread.branch}`);
    },
    close: async (number) =>
      void (await db.localThread.updateMany({ where: { workspaceId, number }, data: { state: "closed" } })),
    pullRequests: () => threads("pull"),
    issues: () => threads("issue"),
    comments: async (number) => (await threadOf(number)).comments,
    statuses: async (commit) => (await threads("pull")).flatMap(({ statuses }) => statuses[commit] ?? []),
  };
  return { forge, name, repository };
}
