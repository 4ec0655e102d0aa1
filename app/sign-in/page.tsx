import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { ActionForm } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Code } from "@/components/ui/text";
import { passwordSignInAction } from "./actions";

export const metadata: Metadata = { title: "Sign in" };

export default function SignInPage(): ReactNode {
  return (
    <Standalone title="Sign in">
      <ActionForm action={passwordSignInAction} submit="Sign in">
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
