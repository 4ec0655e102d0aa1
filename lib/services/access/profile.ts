import { z } from "zod";
import { type Context, requireUser } from "../context";
import { parseInput, ServiceError } from "../errors";
import { emailField, lineField } from "../fields";

const profileInput = z.object({ name: lineField("A name"), email: emailField.nullable() });

export async function updateProfile(ctx: Context, input: z.input<typeof profileInput>): Promise<void> {
  const user = requireUser(ctx);
  const { name, email } = parseInput(profileInput, input);
  // Admins grant roles by address, so taking a new one would be a way to receive someone else's.
  if (email !== user.email && !(user.isOwner && email))
    throw new ServiceError("forbidden", "Your address was set by an admin, and cannot be changed.");
  const holder = email && (await ctx.db.user.findUnique({ where: { email } }));
  if (holder && holder.id !== user.id) throw new ServiceError("conflict", `Another account already has ${email}.`);
  await ctx.db.user.update({ where: { id: user.id }, data: { name, email } });
}
