import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { listWorkspaces } from "@/lib/services/workspaces/enter";
import { auth } from "../_server/auth";
import { userContext } from "../_server/context";
import { guardedPage } from "../_server/pages";
import { signOutAction } from "../sign-in/actions";
import { changePasswordAction, updateProfileAction } from "./actions";

export const metadata: Metadata = { title: "Account" };

export default function AccountPage(): Promise<ReactNode> {
  return guardedPage(async () => {
    const ctx = await userContext();
    const { name, email, isOwner, hasPassword } = ctx.actor;
    const hasSomewhereToGo = isOwner || (await listWorkspaces(ctx)).length > 0;
    const needsCurrent = (await auth())?.winnow?.method === "password";
    return (
      <Standalone title="Your account">
        {!hasSomewhereToGo && (
          <Callout tone="warn">You are not a member of any workspace. Ask an admin to add you.</Callout>
        )}
        <ActionForm action={updateProfileAction} submit="Save" variant="secondary">
          <TextField label="Name" name="name" defaultValue={name} hint="Shown beside your decisions." required />
          <TextField
            label="Email"
            name="email"
            type="email"
            defaultValue={email}
            readOnly={!isOwner}
            hint="You sign in with this."
            required
          />
        </ActionForm>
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
        <div className="flex justify-between border-t pt-5">
          {hasSomewhereToGo && <ButtonLink href="/">Back to Winnow</ButtonLink>}
          <ActionButton action={signOutAction}>Sign out</ActionButton>
        </div>
      </Standalone>
    );
  });
}
