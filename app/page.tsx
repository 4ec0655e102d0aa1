import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { listWorkspaces } from "@/lib/services/workspaces/enter";
import { userContext } from "./_server/context";
import { guardedPage } from "./_server/pages";

export default function Home(): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await userContext();
    const [first] = await listWorkspaces(ctx);
    redirect(first ? `/w/${first.slug}` : ctx.actor.isOwner ? "/connect" : "/account");
  });
}
