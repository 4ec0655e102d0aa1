import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Connections } from "@/components/access/connections";
import { SignInFailure } from "@/components/access/sign-in-failure";
import { Standalone } from "@/components/shell/standalone";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { listConnections } from "@/lib/services/access/identities";
import { needsCurrentPassword } from "@/lib/services/access/passwords";
import type { SearchParams } from "@/lib/services/table";
import { auth } from "../_server/auth";
import { userContext } from "../_server/context";
import { guardedPage } from "../_server/pages";
import { signOutAction } from "../sign-in/actions";
import { changePasswordAction, connectProviderAction, disconnectProviderAction, updateProfileAction } from "./actions";

export const metadata: Metadata = { title: "Account" };

export default function AccountPage({ searchParams }: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await userContext();
    const { name, email, isOwner, hasPassword } = ctx.actor;
    const needsCurrent = needsCurrentPassword(ctx.actor, (await auth())?.winnow?.method ?? "password");
    const connections = await listConnections(ctx);
    return (
      <Standalone title="Your account">
        <SignInFailure code={(await searchParams).error} />
        <ActionForm action={updateProfileAction} submit="Save" variant="secondary">
          <TextField label="Name" name="name" defaultValue={name} hint="Shown beside your decisions." required />
          {email && (
            <TextField
              label="Email"
              name="email"
              type="email"
              defaultValue={email}
              readOnly={!isOwner}
              hint="You sign in with this."
              required
            />
          )}
        </ActionForm>
        {connections.length > 0 && (
          <Section title="Connected accounts" className="border-t pt-5">
            <Connections of={connections} connect={connectProviderAction} disconnect={disconnectProviderAction} />
          </Section>
        )}
        {email && (
          <Section title={hasPassword ? "Change your password" : "Set a password"} className="border-t pt-5">
            <ActionForm action={changePasswordAction} submit="Save password">
              {needsCurrent && (
                <TextField
                  label="Current password"
                  name="current"
                  type="password"
                  autoComplete="current-password"
                  required
                />
              )}
              <TextField
                label="New password"
                name="password"
                type="password"
                autoComplete="new-password"
                hint="At least 10 characters. Saving signs you out everywhere else."
                required
              />
            </ActionForm>
          </Section>
        )}
        <div className="flex justify-between border-t pt-5">
          <ButtonLink href="/">Back to Winnow</ButtonLink>
          <ActionButton action={signOutAction}>Sign out</ActionButton>
        </div>
      </Standalone>
    );
  });
}
