import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RepositoriesForm } from "@/components/settings/repositories-form";
import { Standalone } from "@/components/shell/standalone";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { listWorkspaces } from "@/lib/services/workspaces/enter";
import { userContext } from "../_server/context";
import { guardedPage } from "../_server/pages";
import { connectWorkspaceAction, inspectRepositoryAction, resetDemoAction } from "./actions";

export const metadata: Metadata = { title: "Connect a workspace" };

export default function ConnectPage(): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await userContext();
    const workspaces = await listWorkspaces(ctx);
    const { isOwner } = ctx.actor;
    const lead = isOwner
      ? "A workspace is one product. Give each repository as its URL on GitHub, Gitea or another git host, or as a path on this server."
      : "Only the owner of this Winnow installation can connect repositories.";
    return (
      <Standalone title="Connect a workspace" lead={lead} isWide>
        {isOwner && (
          <RepositoriesForm
            asksForName
            submit="Connect"
            inspect={inspectRepositoryAction}
            save={connectWorkspaceAction}
          />
        )}
        <div className="flex flex-wrap justify-between gap-2 border-t pt-5">
          <ButtonLink href={workspaces.length > 0 ? "/" : "/account"}>
            {workspaces.length > 0 ? "Back to Winnow" : "Your account"}
          </ButtonLink>
          {isOwner && !workspaces.some(({ isDemo }) => isDemo) && (
            <ActionButton action={resetDemoAction}>Add the demo workspace</ActionButton>
          )}
        </div>
      </Standalone>
    );
  });
}
