import { createPrivateKey } from "node:crypto";
import { z } from "zod";
import type { Repository } from "@/lib/adapters/database/client";
import type { ForgeCredential } from "@/lib/adapters/forge/hosted";
import { seal, unseal } from "@/lib/adapters/sealing";
import { siteOf } from "@/lib/formats/repository-address";
import type { Runtime } from "../context";
import { ServiceError } from "../errors";
import { lineField, textField } from "../fields";

export type { ForgeCredential };

/** A key that was pasted through a one-line field, or copied from a variable, has lost its line breaks. */
function rsaKeyOf(text: string): string | null {
  const [, label, body] = /-----BEGIN ([A-Z ]+)-----([^-]+)-----END /.exec(text.replaceAll("\\n", "\n")) ?? [];
  try {
    const key = createPrivateKey(
      `-----BEGIN ${label}-----\n${body?.trim().replace(/\s+/g, "\n")}\n-----END ${label}-----`,
    );
    return key.asymmetricKeyType === "rsa" ? String(key.export({ type: "pkcs8", format: "pem" })) : null;
  } catch {
    return null;
  }
}

export const credentialInput = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("token"),
    token: lineField("A token", 1000).regex(/^[!-~]*$/, "That is not a token: it has a space or an unusual character."),
  }),
  z.object({
    kind: z.literal("app"),
    appId: lineField("An App ID").regex(/^[\w.]*$/, "That is not an App ID. It is a number on the App's page."),
    privateKey: textField("A private key", 20_000)
      .transform(rsaKeyOf)
      .pipe(z.string("That is not an App's private key. Paste the whole of its .pem file.")),
  }),
]);

type Place = Pick<Repository, "location" | "forge">;
type Holder = Place & Pick<Repository, "name" | "sealedCredential">;

/** The site is sealed in with it, so that no change of a location can send it to another. */
function sealCredential({ secret }: Runtime, place: Place, credential: ForgeCredential): string {
  return seal(secret, JSON.stringify({ site: siteOf(place), credential }));
}

/** Null unless one is stored, and it can be read and is for the repository's site. */
export function readCredential({ secret }: Runtime, repository: Holder): ForgeCredential | null {
  const text = repository.sealedCredential && unseal(secret, repository.sealedCredential);
  const sealed: { site: string; credential: ForgeCredential } | null = text ? JSON.parse(text) : null;
  return sealed && sealed.site === siteOf(repository) ? sealed.credential : null;
}

export function requireCredential(runtime: Runtime, repository: Holder): ForgeCredential {
  const credential = readCredential(runtime, repository);
  if (credential) return credential;
  throw new ServiceError(
    "blocked",
    `The stored credential for ${repository.name} cannot be decrypted. Start Winnow with the secret key that it was saved under, or enter it again in Settings.`,
  );
}

interface Wish extends Place {
  role: string;
  /** Null removes the stored one. */
  credential?: ForgeCredential | null;
}

/**
 * The sealed credential of each repository in a form. One that the form leaves alone keeps what it has, or else takes
 * one from its site. Those that share an entry follow when the first of them has it replaced or removed.
 * `stored` is in the order of the form.
 */
export function chooseCredentials(runtime: Runtime, wishes: Wish[], stored: Repository[]): (string | null)[] {
  const rows = wishes.map((wish) => {
    const site = siteOf(wish);
    const onSite = stored.filter((known) => site && siteOf(known) === site && known.role === wish.role);
    const before = onSite.find(({ location }) => location === wish.location) ?? onSite[0];
    return { site, before, entered: wish.credential && sealCredential(runtime, wish, wish.credential) };
  });
  const own = rows.map(({ before, entered }) => {
    if (entered !== undefined || !before?.sealedCredential) return entered;
    const first = stored.find(({ sealedCredential }) => sealedCredential === before.sealedCredential);
    const change = rows.find((row) => row.before === first)?.entered;
    return change === undefined ? before.sealedCredential : change;
  });
  const borrowed = (site: string | null): string | null =>
    own.find((sealed, index) => sealed && rows[index]?.site === site) ?? null;
  return rows.map(({ site }, index) => (own[index] === undefined ? borrowed(site) : own[index]));
}
