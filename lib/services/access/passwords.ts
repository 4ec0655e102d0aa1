import { z } from "zod";
import { hashPassword, verifyPassword } from "@/lib/adapters/secrets";
import { type Context, type Runtime, requireUser, type UserActor } from "../context";
import { parseInput, ServiceError } from "../errors";
import { emailField } from "../fields";
import { type Session, sessionOf, userActor } from "./session";

const MOST_FAILURES = 10;
const LOCK_MS = 5 * 60_000;
const LONGEST_PASSWORD = 1000;

export async function signInWithPassword(
  { db, now }: Runtime,
  email: string,
  password: string,
): Promise<Session | null> {
  const address = emailField.safeParse(email).data;
  const known = address ? await db.user.findUnique({ where: { email: address } }) : null;
  const isLocked = !!known?.lockedUntil && known.lockedUntil > now();
  // The attempt is counted before the slow check, so that guesses sent all at once are counted too.
  const user =
    known && !isLocked
      ? await db.user.update({ where: { id: known.id }, data: { failedSignIns: { increment: 1 } } })
      : null;
  const isRight = await verifyPassword(password.slice(0, LONGEST_PASSWORD), user?.passwordHash ?? null);
  if (!user) return null;

  if (isRight && user.failedSignIns <= MOST_FAILURES) {
    await db.user.update({ where: { id: user.id }, data: { failedSignIns: 0, lockedUntil: null } });
    return sessionOf(user, "password");
  }
  if (user.failedSignIns >= MOST_FAILURES) {
    await db.user.update({
      where: { id: user.id },
      data: { failedSignIns: 0, lockedUntil: new Date(now().getTime() + LOCK_MS) },
    });
  }
  return null;
}

const passwordInput = z.object({
  current: z.string().max(LONGEST_PASSWORD).default(""),
  password: z
    .string()
    .min(10, "A password needs at least 10 characters.")
    .max(LONGEST_PASSWORD, "A password can have at most 1,000 characters."),
});

/** Someone who came in by a link has shown who they are, and may have forgotten the old password. */
export const needsCurrentPassword = ({ hasPassword }: UserActor, method: Session["method"]): boolean =>
  hasPassword && method !== "link";

/** Ends every session and sign-in link of the user. */
export async function changePassword(
  ctx: Context,
  method: Session["method"],
  input: z.input<typeof passwordInput>,
): Promise<void> {
  const { id } = requireUser(ctx);
  const { current, password } = parseInput(passwordInput, input);
  const user = await ctx.db.user.findUniqueOrThrow({ where: { id } });
  // With a password they could still get in after their provider had shut them out.
  if (!user.email) throw new ServiceError("forbidden", "You sign in through a provider, so you have no password here.");
  if (needsCurrentPassword(userActor(user), method) && !(await verifyPassword(current, user.passwordHash))) {
    throw new ServiceError("invalid", "The current password is not right.");
  }
  const data = {
    passwordHash: await hashPassword(password),
    sessionVersion: { increment: 1 },
    failedSignIns: 0,
    lockedUntil: null,
    signInLinks: { deleteMany: {} },
  };
  await ctx.db.user.update({ where: { id }, data });
}
