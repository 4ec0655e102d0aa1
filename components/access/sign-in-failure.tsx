import type { ReactNode } from "react";
import type { IdentityRefusal } from "@/lib/services/access/identities";
import { Callout } from "../ui/callout";

const REASONS: Record<IdentityRefusal | "OAuthCallbackError", string> = {
  address_taken:
    "An account here already has your email address. Sign in to it as before, or with the link from your admin. Then connect this provider on your account page.",
  connected_elsewhere: "That account at the provider already belongs to someone else here.",
  already_connected: "You have already connected another account at that provider. Disconnect it first.",
  OAuthCallbackError: "The sign-in was cancelled, or the provider refused it.",
};
const OTHERWISE =
  "The sign-in did not finish. It may have taken too long, or the provider may be out of reach. Try again; if it keeps failing, the server's log has the cause.";

/** The code comes from the URL, so it only chooses among these words. */
export function SignInFailure({ code }: { code: unknown }): ReactNode {
  if (!code) return null;
  return (
    <Callout tone="bad" role="alert">
      {Object.entries(REASONS).find(([known]) => known === code)?.[1] ?? OTHERWISE}
    </Callout>
  );
}
