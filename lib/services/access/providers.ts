import type { Identity } from "@/lib/adapters/database/client";

export interface SignInProvider {
  id: "github" | "oidc";
  name: string;
  /** GitHub's address or the OIDC issuer. A subject means something only together with this. */
  issuer: string;
  clientId: string;
  clientSecret: string;
}

type Configured = { signInProviders: SignInProvider[] };

/** In words that the person could not choose for themselves, as they can their name. */
export function describeIdentity(
  { signInProviders }: Configured,
  { issuer, subject, login, emails }: Identity,
): string {
  const provider = signInProviders.find((known) => known.issuer === issuer)?.name ?? issuer;
  return `${login ? `@${login}` : (emails[0] ?? `ID ${subject}`)} at ${provider}`;
}
