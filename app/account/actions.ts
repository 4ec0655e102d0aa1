"use server";

import type { ActionResult } from "@/components/ui/use-action";
import { disconnectIdentity } from "@/lib/services/access/identities";
import { changePassword } from "@/lib/services/access/passwords";
import { updateProfile } from "@/lib/services/access/profile";
import { attempt, textOf } from "../_server/actions";
import { auth, leaveForProvider, signIn } from "../_server/auth";
import { userContext } from "../_server/context";

export async function updateProfileAction(form: FormData): Promise<ActionResult> {
  return attempt(async () => {
    await updateProfile(await userContext(), { name: textOf(form, "name"), email: textOf(form, "email") || null });
    return { message: "Saved." };
  });
}

export async function changePasswordAction(form: FormData): Promise<ActionResult> {
  return attempt(async () => {
    const ctx = await userContext();
    const password = textOf(form, "password");
    await changePassword(ctx, (await auth())?.winnow?.method ?? "password", {
      current: textOf(form, "current"),
      password,
    });
    // The change ended every session, this one too.
    await signIn("password", { email: ctx.actor.email, password, redirect: false, redirectTo: "/" });
    return { goTo: "/" };
  });
}

export async function connectProviderAction(provider: string): Promise<ActionResult> {
  return attempt(async () => {
    const { actor } = await userContext();
    return { goTo: await leaveForProvider(provider, { next: "/account", connecting: actor.id }) };
  });
}

export async function disconnectProviderAction(identityId: string): Promise<ActionResult> {
  return attempt(async () => disconnectIdentity(await userContext(), identityId));
}
