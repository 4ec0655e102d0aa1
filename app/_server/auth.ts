import NextAuth, { AuthError, type User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { connectIdentity, signInWithProvider } from "@/lib/services/access/identities";
import { signInWithPassword } from "@/lib/services/access/passwords";
import { actorOfSession, type Session } from "@/lib/services/access/session";
import { redeemSignInLink } from "@/lib/services/access/sign-in-links";
import type { Runtime } from "@/lib/services/context";
import { found } from "@/lib/services/errors";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import { type Errand, oauthProvider, recallErrand, rememberErrand } from "./oauth";

declare module "next-auth" {
  interface User {
    winnow?: import("@/lib/services/access/session").Session;
    vouched?: import("@/lib/services/access/provider-account").ProviderAccount;
  }
  interface Session {
    winnow?: import("@/lib/services/access/session").Session;
  }
}

const SESSION_SECONDS = 14 * 24 * 3600;

const asUser = (session: Session | null): User | null => session && { id: session.userId, winnow: session };

/** Gives the user their session, or else the page to go to with the session that they already have. */
async function returnFromProvider(runtime: Runtime, user: User): Promise<true | string> {
  if (!user.vouched) return true;
  const { connecting } = await recallErrand();
  if (connecting) {
    const session = (await auth())?.winnow;
    const actor = session?.userId === connecting ? await actorOfSession(runtime, session) : null;
    if (!actor) return "/sign-in";
    const refusal = await connectIdentity({ ...runtime, actor }, user.vouched);
    return refusal ? `/account?error=${refusal}` : "/account";
  }
  const outcome = await signInWithProvider(runtime, user.vouched);
  if (typeof outcome === "string") return `/sign-in?error=${outcome}`;
  user.winnow = outcome;
  return true;
}

interface FailureCause {
  error?: string;
  err?: Error & { error?: string; cause?: { body?: { error?: string } } };
}

/** Only messages and codes are logged: the errors themselves hold requests, with their tokens. */
function logFailure({ log }: Runtime, error: Error): void {
  const { err, error: refusal } = (error.cause ?? {}) as FailureCause;
  const code = refusal ?? err?.error ?? err?.cause?.body?.error;
  // A wrong password or an old cookie is routine.
  const isRoutine = error instanceof AuthError && ["CredentialsSignin", "JWTSessionError"].includes(error.type);
  log[isRoutine ? "debug" : "warn"]({ reason: (err ?? error).message, code }, "A sign-in failed");
}

export const { handlers, auth, signIn, signOut } = NextAuth(() => {
  const runtime = sharedRuntime();
  return {
    secret: runtime.secret,
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: { error: (error) => logFailure(runtime, error) },
    providers: [
      Credentials({
        id: "password",
        authorize: async ({ email, password }) =>
          asUser(await signInWithPassword(runtime, String(email), String(password))),
      }),
      Credentials({
        id: "link",
        authorize: async ({ token }) => asUser(await redeemSignInLink(runtime, String(token))),
      }),
      ...runtime.signInProviders.map(oauthProvider),
    ],
    callbacks: {
      signIn: ({ user }): Promise<true | string> => returnFromProvider(runtime, user),
      jwt: ({ token, user }) => (user ? { winnow: user.winnow } : token),
      session: ({ session, token }) => ({ ...session, winnow: token.winnow as Session | undefined }),
    },
  };
});

/** Returns the provider's page to send the browser to, or the sign-in page with what went wrong. */
export async function leaveForProvider(id: string, errand: Errand): Promise<string> {
  const provider = found(
    sharedRuntime().signInProviders.find((known) => known.id === id),
    "That way of signing in",
  );
  await rememberErrand(errand);
  return signIn(provider.id, { redirect: false, redirectTo: errand.next });
}
