import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LinkSignIn } from "@/components/access/link-sign-in";
import { Standalone } from "@/components/shell/standalone";
import { linkSignInAction } from "../actions";

export const metadata: Metadata = { title: "Sign in" };

export default async function LinkPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string }>;
}): Promise<ReactNode> {
  return (
    <Standalone title="Sign in">
      <LinkSignIn action={linkSignInAction.bind(null, String((await searchParams).token))} />
    </Standalone>
  );
}
