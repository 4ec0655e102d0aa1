import type { Identity, Transaction, User } from "@/lib/adapters/database/client";
import { type Context, type Runtime, requireUser } from "../context";
import { found, ServiceError } from "../errors";
import { applyAllowLists, claimsOf } from "./admit";
import type { ProviderAccount } from "./provider-account";
import { describeIdentity, type SignInProvider } from "./providers";
import { type Session, sessionOf } from "./session";

export type IdentityRefusal = "address_taken" | "connected_elsewhere" | "already_connected";

/** One at a time, so that two first sign-ins of one person cannot make two accounts. */
const inTurn = <T>({ locks, db }: Runtime, work: (tx: Transaction) => Promise<T>): Promise<T> =>
  locks.withLock("identities", () => db.$transaction(work));

const holderOf = (tx: Transaction, { issuer, subject }: ProviderAccount) =>
  tx.user.findFirst({
    where: { identities: { some: { issuer, subject } } },
    include: { identities: true, memberships: true },
  });

async function keepIdentity(
  tx: Transaction,
  runtime: Runtime,
  user: User,
  account: ProviderAccount,
): Promise<Identity> {
  const { issuer, subject, login, emails } = account;
  const latest = { userId: user.id, login, emails, lastSignInAt: runtime.now() };
  const identity = await tx.identity.upsert({
    where: { issuer_subject: { issuer, subject } },
    create: { issuer, subject, ...latest },
    update: latest,
  });
  await applyAllowLists(tx, runtime, user, identity, claimsOf(account));
  return identity;
}

/** Two subjects of one provider are two people, even with one address. Any other holder of it is probably this person. */
async function isAddressTaken(
  tx: Transaction,
  runtime: Runtime,
  { issuer, emails }: ProviderAccount,
): Promise<boolean> {
  const others = runtime.signInProviders.map((provider) => provider.issuer).filter((other) => other !== issuer);
  const elsewhere = { identities: { some: { issuer: { in: others }, emails: { hasSome: emails } } } };
  const where = { OR: [{ email: { in: emails } }, elsewhere], identities: { none: { issuer } } };
  return (await tx.user.count({ where })) > 0;
}

/**
 * An address never opens an existing account. Nobody verified a local account's address, and the admin who typed it
 * held its first link, so neither side could trust the other. The account's holder connects the provider instead.
 */
export function signInWithProvider(runtime: Runtime, account: ProviderAccount): Promise<Session | IdentityRefusal> {
  return inTurn(runtime, async (tx) => {
    const known = await holderOf(tx, account);
    if (!known && (await isAddressTaken(tx, runtime, account))) return "address_taken";
    const user = known ?? (await tx.user.create({ data: { name: account.name } }));
    const { id } = await keepIdentity(tx, runtime, user, account);
    return { ...sessionOf(user, "provider"), identityId: id };
  });
}

/** For someone who is signed in, and has just signed in at the provider too. */
export function connectIdentity(ctx: Context, account: ProviderAccount): Promise<IdentityRefusal | null> {
  const { id } = requireUser(ctx);
  return inTurn(ctx, async (tx) => {
    const user = await tx.user.findUniqueOrThrow({ where: { id }, include: { identities: true } });
    const holder = await holderOf(tx, account);
    if (holder?.id !== id) {
      if (user.identities.some(({ issuer }) => issuer === account.issuer)) return "already_connected";
      // An account that is still waiting for its first role has nothing to lose.
      if (holder && (holder.email || holder.memberships.length > 0 || holder.identities.length > 1))
        return "connected_elsewhere";
    }
    await keepIdentity(tx, ctx, user, account);
    return null;
  });
}

export async function dropIdentity(tx: Transaction, runtime: Runtime, user: User, identity: Identity): Promise<void> {
  await applyAllowLists(tx, runtime, user, identity, []);
  await tx.identity.delete({ where: { id: identity.id } });
}

export async function disconnectIdentity(ctx: Context, identityId: string): Promise<void> {
  const { id } = requireUser(ctx);
  await inTurn(ctx, async (tx) => {
    const user = await tx.user.findUniqueOrThrow({ where: { id }, include: { identities: true } });
    const identity = found(
      user.identities.find((own) => own.id === identityId),
      "That connection",
    );
    const works = (other: Identity): boolean => ctx.signInProviders.some(({ issuer }) => issuer === other.issuer);
    if (!user.passwordHash && !user.identities.some((other) => other !== identity && works(other)))
      throw new ServiceError("blocked", "This is your only way to sign in.");
    await dropIdentity(tx, ctx, user, identity);
  });
}

export interface Connection {
  provider: Pick<SignInProvider, "id" | "name">;
  identity: { id: string; label: string } | null;
}

/** Each provider, with the user's account there if they have connected one. */
export async function listConnections(ctx: Context): Promise<Connection[]> {
  const identities = await ctx.db.identity.findMany({ where: { userId: requireUser(ctx).id } });
  return ctx.signInProviders.map(({ id, name, issuer }) => {
    const own = identities.find((identity) => identity.issuer === issuer);
    return { provider: { id, name }, identity: own ? { id: own.id, label: describeIdentity(ctx, own) } : null };
  });
}
