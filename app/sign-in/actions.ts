"use server";

import { AuthError } from "next-auth";
import type { ActionResult } from "@/components/ui/use-action";
import { wantedPage } from "@/lib/services/access/wanted-page";
import { attempt, textOf } from "../_server/actions";
import { leaveForProvider, signIn, signOut } from "../_server/auth";

async function signInBy(
  provider: string,
  credentials: Record<string, string>,
  refusal: string,
  goTo = "/",
): Promise<ActionResult> {
  try {
    await signIn(provider, { ...credentials, redirect: false, redirectTo: "/" });
    return { ok: true, goTo };
  } catch (error) {
    if (error instanceof AuthError) return { ok: false, message: refusal };
    throw error;
  }
}

export async function passwordSignInAction(form: FormData): Promise<ActionResult> {
  const refusal = "That email and password do not match. After ten wrong tries, an account is locked for five minutes.";
  return signInBy(
    "password",
    { email: textOf(form, "email"), password: textOf(form, "password") },
    refusal,
    wantedPage(form.get("next")),
  );
}

export async function linkSignInAction(token: string): Promise<ActionResult> {
  return signInBy("link", { token }, "This link has been used, has expired, or was replaced by a newer one.");
}

export async function providerSignInAction(provider: string, next: string): Promise<ActionResult> {
  return attempt(async () => ({ goTo: await leaveForProvider(provider, { next: wantedPage(next) }) }));
}

export async function signOutAction(): Promise<ActionResult> {
  await signOut({ redirect: false, redirectTo: "/sign-in" });
  return { ok: true, goTo: "/sign-in" };
}
