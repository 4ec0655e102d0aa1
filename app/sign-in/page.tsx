import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInFailure } from "@/components/access/sign-in-failure";
import { Standalone } from "@/components/shell/standalone";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Code } from "@/components/ui/text";
import { wantedPage } from "@/lib/services/access/wanted-page";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import type { SearchParams } from "@/lib/services/table";
import { auth } from "../_server/auth";
import { recallErrand } from "../_server/oauth";
import { passwordSignInAction, providerSignInAction } from "./actions";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { error, next: asked } = await searchParams;
  // A failure comes back with nothing but its code.
  const errand = error ? await recallErrand() : null;
  if (errand?.connecting && errand.connecting === (await auth())?.winnow?.userId)
    redirect(`/account?${new URLSearchParams({ error: String(error) })}`);
  const next = wantedPage(asked ?? errand?.next);
  const providers = sharedRuntime().signInProviders;
  return (
    <Standalone title="Sign in">
      <SignInFailure code={error} />
      {providers.length > 0 && (
        <div className="space-y-2 border-b pb-5">
          {providers.map(({ id, name }) => (
            <ActionButton key={id} className="w-full" action={providerSignInAction.bind(null, id, next)}>
              Continue with {name}
            </ActionButton>
          ))}
        </div>
      )}
      <ActionForm action={passwordSignInAction} submit="Sign in">
        <input type="hidden" name="next" value={next} />
        <TextField label="Email" name="email" type="email" autoComplete="username" required />
        <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
      </ActionForm>
      <p className="border-t pt-4 text-muted">
        No password yet? Use the link that your admin gave you. If you run this server, it prints one when it starts, or
        with <Code>--sign-in-link</Code>.
      </p>
    </Standalone>
  );
}
