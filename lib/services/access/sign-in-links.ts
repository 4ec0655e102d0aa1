import type { Transaction } from "@/lib/adapters/database/client";
import { hashToken, randomToken } from "@/lib/adapters/secrets";
import { DAY_MS } from "@/lib/formats/time";
import type { Runtime } from "../context";
import { type Session, sessionOf } from "./session";

const LIFETIME_MS = DAY_MS;
const FIRST_OWNER = { email: "admin@localhost", name: "Admin", isOwner: true };

export async function issueSignInLink(tx: Transaction, runtime: Runtime, userId: string): Promise<string> {
  const token = randomToken();
  await tx.signInLink.deleteMany({ where: { userId, expiresAt: { lte: runtime.now() } } });
  await tx.signInLink.create({
    data: { userId, tokenHash: hashToken(token), expiresAt: new Date(runtime.now().getTime() + LIFETIME_MS) },
  });
  return `${runtime.publicUrl}/sign-in/link?token=${token}`;
}

/**
 * Creates the owner on the first start. Whoever can start the server gets a link until the owner has a password, or on
 * request. Earlier links stay good, since several servers may start together.
 */
export function ownerSignInLink(runtime: Runtime, isRequested: boolean): Promise<string | null> {
  return runtime.locks.withLock("first owner", () =>
    runtime.db.$transaction(async (tx) => {
      const existing = await tx.user.findFirst({ where: { isOwner: true }, orderBy: { createdAt: "asc" } });
      const owner = existing ?? (await tx.user.create({ data: FIRST_OWNER }));
      return owner.passwordHash && !isRequested ? null : issueSignInLink(tx, runtime, owner.id);
    }),
  );
}

export async function redeemSignInLink({ db, now }: Runtime, token: string): Promise<Session | null> {
  const where = { tokenHash: hashToken(token), expiresAt: { gt: now() } };
  const link = await db.signInLink.findFirst({ where, include: { user: true } });
  // Of two requests with one link, only the one that deletes it signs in.
  const { count } = await db.signInLink.deleteMany({ where });
  return link && count === 1 ? sessionOf(link.user, "link") : null;
}
