import type { User } from "@/lib/adapters/database/client";
import type { Runtime, UserActor } from "../context";

/** What the session cookie holds. Roles are not in it: they are read afresh on each request. */
export interface Session {
  userId: string;
  version: number;
  method: "link" | "password";
}

export function sessionOf(user: User, method: Session["method"]): Session {
  return { userId: user.id, version: user.sessionVersion, method };
}

export function userActor({ id, name, email, isOwner, passwordHash }: User): UserActor {
  return { type: "user", id, name, email, isOwner, hasPassword: passwordHash !== null };
}

export async function actorOfSession({ db }: Runtime, session: Session): Promise<UserActor | null> {
  const user = await db.user.findUnique({ where: { id: session.userId } });
  return user?.sessionVersion === session.version ? userActor(user) : null;
}
