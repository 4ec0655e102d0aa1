import { cookies } from "next/headers";
import type { Provider } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import { z } from "zod";
import { githubAccount, oidcAccount, type ProviderAccount } from "@/lib/services/access/provider-account";
import type { SignInProvider } from "@/lib/services/access/providers";
import { sharedRuntime } from "@/lib/services/shared-runtime";

/** By now next-auth has checked the token. */
const claimsIn = (idToken = ""): Record<string, unknown> =>
  JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString());

export function oauthProvider({ id, name, issuer, clientId, clientSecret }: SignInProvider): Provider {
  const client = { clientId, clientSecret };
  if (id === "oidc")
    return {
      ...client,
      id,
      name,
      issuer,
      type: "oidc",
      checks: ["pkce", "state", "nonce"],
      idToken: false,
      profile: (userInfo, tokens) => ({ vouched: oidcAccount(issuer, claimsIn(tokens.id_token), userInfo) }),
    };
  return GitHub({
    ...client,
    enterprise: { baseUrl: issuer },
    // An older GitHub Enterprise ignores PKCE.
    checks: ["pkce", "state"],
    authorization: { params: { scope: "user:email read:org" } },
    // The default takes any address, verified or not.
    userinfo: {
      request: ({ tokens }: { tokens: { access_token: string } }) => githubAccount(issuer, tokens.access_token),
    },
    profile: (account) => ({ vouched: account as unknown as ProviderAccount }),
  });
}

const ERRAND_COOKIE = "winnow.errand";
const ERRAND_SECONDS = 3600;
const errandSchema = z.object({ next: z.string(), connecting: z.string().optional() });

/** Why someone left for a provider: to sign in and go on to a page, or to connect it to the user with this id. */
export type Errand = z.output<typeof errandSchema>;

export async function rememberErrand(errand: Errand): Promise<void> {
  const secure = sharedRuntime().publicUrl.startsWith("https:");
  const value = new URLSearchParams(errand).toString();
  (await cookies()).set(ERRAND_COOKIE, value, { httpOnly: true, sameSite: "lax", secure, maxAge: ERRAND_SECONDS });
}

export async function recallErrand(): Promise<Errand> {
  const fields = new URLSearchParams((await cookies()).get(ERRAND_COOKIE)?.value);
  return errandSchema.catch({ next: "/" }).parse(Object.fromEntries(fields));
}
