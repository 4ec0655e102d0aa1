import type { ReactNode } from "react";
import { userContext, workspaceContext } from "@/app/_server/context";
import { guardedPage } from "@/app/_server/pages";
import { signOutAction } from "@/app/sign-in/actions";
import { Frame } from "@/components/shell/frame";
import { Jump } from "@/components/shell/jump";
import { Navigation } from "@/components/shell/navigation";
import { PulseProvider } from "@/components/shell/pulse";
import { ScanControl } from "@/components/shell/scan-control";
import { UserMenu } from "@/components/shell/user-menu";
import { WorkspaceMenu } from "@/components/shell/workspace-menu";
import { denial } from "@/lib/engines/review/permissions";
import { listWorkspaces } from "@/lib/services/workspaces/enter";
import { getPulse } from "@/lib/services/workspaces/pulse";
import { cancelScanAction, startScanAction } from "./actions";

export default function WorkspaceLayout({
  params,
  children,
}: {
  params: Promise<{ slug: string }>;
  children: ReactNode;
}): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await workspaceContext((await params).slug);
    const { actor } = await userContext();
    const { id, slug, name, isDemo } = ctx.workspace;
    const base = `/w/${slug}`;
    const scanActions = denial(ctx.grant, "scan")
      ? null
      : { start: startScanAction.bind(null, slug), cancel: cancelScanAction.bind(null, slug) };
    const standing = actor.isOwner ? "owner" : "role" in ctx.grant ? ctx.grant.role : "";
    const sidebar = (
      <>
        <Jump base={base} />
        <Navigation base={base} />
        <div className="border-t pt-1">
          <ScanControl actions={scanActions} />
          <UserMenu name={actor.name} standing={standing} signOut={signOutAction} />
        </div>
      </>
    );
    const top = (
      <WorkspaceMenu
        current={{ slug, name, isDemo }}
        workspaces={await listWorkspaces(ctx)}
        canConnect={actor.isOwner}
      />
    );
    return (
      <PulseProvider key={id} base={base} initial={await getPulse(ctx)}>
        <Frame top={top} sidebar={sidebar}>
          {children}
        </Frame>
      </PulseProvider>
    );
  });
}
