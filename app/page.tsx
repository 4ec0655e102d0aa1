import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { listConnections } from "@/lib/services/access/identities";
import { whomToAsk } from "@/lib/services/access/waiting";
import { wantedPage } from "@/lib/services/access/wanted-page";
import type { SearchParams } from "@/lib/services/table";
import { listWorkspaces } from "@/lib/services/workspaces/enter";
import { type UserContext, userContext } from "./_server/context";
import { guardedPage } from "./_server/pages";
import { providerSignInAction, signOutAction } from "./sign-in/actions";

async function NoRole({ ctx, next }: { ctx: UserContext; next: string }): Promise<ReactNode> {
  const connection = (await listConnections(ctx)).find(({ identity }) => identity);
  const admins = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(await whomToAsk(ctx));
  return (
    <Standalone title="You have no role yet">
      <p className="wrap-anywhere">
        You are signed in as <strong className="font-medium">{connection?.identity?.label ?? ctx.actor.email}</strong>,
        but are not a member of any workspace.
      </p>
      <p className="wrap-anywhere">Ask {admins} to give you a role, under Settings, Members.</p>
      <div className="flex flex-wrap gap-2 border-t pt-5">
        {/* An allow-list is checked only against what a provider says at a sign-in. */}
        {connection && (
          <ActionButton variant="primary" action={providerSignInAction.bind(null, connection.provider.id, next)}>
            Check again
          </ActionButton>
        )}
        <ButtonLink href="/account">Your account</ButtonLink>
        <ActionButton action={signOutAction}>Sign out</ActionButton>
      </div>
    </Standalone>
  );
}

export default function Home({ searchParams }: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await userContext();
    const next = wantedPage((await searchParams).next);
    const [first] = await listWorkspaces(ctx);
    if (first) redirect(next === "/" ? `/w/${first.slug}` : next);
    if (ctx.actor.isOwner) redirect("/connect");
    return <NoRole ctx={ctx} next={next} />;
  });
}
