import type { User } from "@/lib/adapters/database/client";
import type { Runtime, UserActor } from "../context";

/** What the session cookie holds. Roles are not in it: they are read afresh on each request. */
export interface Session {
  userId: string;
  version: number;
  method: "link" | "password" | "provider";
  /** The identity that signed in. Disconnecting it ends the session. */
  identityId?: string;
}

export function sessionOf(user: User, method: Session["method"]): Session {
  return { userId: user.id, version: user.sessionVersion, method };
}

export function userActor({ id, name, email, isOwner, passwordHash }: User, hasProvider = false): UserActor {
  return { type: "user", id, name, email, isOwner, hasPassword: passwordHash !== null, hasProvider };
}

export async function actorOfSession(
  { db }: Runtime,
  { userId, version, identityId }: Session,
): Promise<UserActor | null> {
  const user = await db.user.findUnique({ where: { id: userId }, include: { identities: { select: { id: true } } } });
  if (user?.sessionVersion !== version) return null;
  if (identityId && !user.identities.some(({ id }) => id === identityId)) return null;
  return userActor(user, user.identities.length > 0);
}
