import NextAuth, { type User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { signInWithPassword } from "@/lib/services/access/passwords";
import type { Session } from "@/lib/services/access/session";
import { redeemSignInLink } from "@/lib/services/access/sign-in-links";
import { sharedRuntime } from "@/lib/services/shared-runtime";

declare module "next-auth" {
  interface User {
    winnow?: import("@/lib/services/access/session").Session;
  }
  interface Session {
    winnow?: import("@/lib/services/access/session").Session;
  }
}

const SESSION_SECONDS = 14 * 24 * 3600;

const asUser = (session: Session | null): User | null => session && { id: session.userId, winnow: session };

export const { handlers, auth, signIn, signOut } = NextAuth(() => {
  const runtime = sharedRuntime();
  return {
    secret: runtime.secret,
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    // A wrong password or an old cookie is routine, and not worth a stack trace.
    logger: { error: (error) => runtime.log.debug({ reason: error.name }, "Sign-in refused") },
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
    ],
    callbacks: {
      jwt: ({ token, user }) => (user ? { winnow: user.winnow } : token),
      session: ({ session, token }) => ({ ...session, winnow: token.winnow as Session | undefined }),
    },
  };
});
