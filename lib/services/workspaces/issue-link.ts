import { formatIssueRef, parseIssueRef } from "@/lib/formats/ids";
import { type ForgeName, parseAddress } from "@/lib/formats/repository-address";
import { authorize, type WorkspaceContext } from "../context";
import { findRepository, usesLocalForge } from "./repositories";

export interface IssueLink {
  name: string;
  href: string;
}

/** A task's issue, on the forge that has it. A page must not wait for that forge, so it goes by what Winnow has stored. */
export async function issueLinkOf(ctx: WorkspaceContext, task: string): Promise<IssueLink | null> {
  authorize(ctx, "read");
  const workspaceId = ctx.workspace.id;
  const specs = await findRepository(ctx, "specs");
  if (!specs) return null;
  const site = usesLocalForge(specs) ? null : parseAddress(specs.location, specs.forge as ForgeName);
  if (site) {
    const logged = await ctx.db.curationTask.findFirst({ where: { workspaceId, id: task } });
    const issue = parseIssueRef(logged?.issue ?? "");
    return issue && { name: formatIssueRef(issue), href: `${site.siteUrl}/${issue.repository}/issues/${issue.number}` };
  }
  const where = { workspaceId, kind: "issue", title: { contains: `[${task}]` } };
  const issue = await ctx.db.localThread.findFirst({ where });
  const base = `/w/${ctx.workspace.slug}`;
  return issue && { name: formatIssueRef(issue), href: `${base}/issues/${issue.repository}/${issue.number}` };
}
