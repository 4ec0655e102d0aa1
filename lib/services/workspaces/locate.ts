import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import type { Repository } from "@/lib/adapters/database/client";
import { isLocalPath } from "@/lib/adapters/git/remote";
import { cloneUrlOf, FORGE_NAMES, type ForgeName, guessForge, parseAddress } from "@/lib/formats/repository-address";
import type { Runtime } from "../context";
import { ServiceError } from "../errors";
import { lineField, textField } from "../fields";
import { chooseCredentials, credentialInput } from "./credentials";
import { REPOSITORY_ROLES, type RepositoryRole } from "./repositories";

export const repositoryInput = z.object({
  role: z.enum(REPOSITORY_ROLES),
  location: lineField("A path or URL", 1000),
  branch: textField("A branch", 200).default(""),
  /** Left out, it is told from the location. */
  forge: z.enum(FORGE_NAMES).optional(),
  /** Null removes the stored one. */
  credential: credentialInput.nullish(),
});
export type RepositoryInput = z.input<typeof repositoryInput>;

/** A repository of a form, before anything has been asked of it. */
export interface Located {
  role: RepositoryRole;
  location: string;
  name: string;
  forge: ForgeName;
  sealedCredential: string | null;
  branch: string;
  /** What the page whose URL was pasted showed: a branch, and perhaps a path in it. */
  viewed: string | null;
}

const SSH_ADDRESS = /^(?:ssh:\/\/|\w[\w.-]*@\w[\w.-]*:)/;

function plainLocation(given: string): string {
  if (/^(?:https?|git|file):\/\//.test(given) || SSH_ADDRESS.test(given)) return given.replace(/\/+$/, "");
  const path = given.replace(/^~(?=\/)/, homedir());
  if (isLocalPath(path)) return resolve(path);
  // Not quoted, since a token in the wrong field ends up here.
  throw new ServiceError("invalid", "That location is neither an absolute path on the server nor a git URL.");
}

function plainName(location: string): string {
  const parts = location
    .replace(/^(\w+:\/\/[^/]+):\d+/, "$1")
    .replace(/\/?\.git$/, "")
    .split(/[/:\\]/)
    .filter(Boolean)
    .map((part) => part.replace(/[^\w.-]/g, "-"));
  return `${isLocalPath(location) ? "local" : parts.at(-2)}/${parts.at(-1)}`;
}

function placeOf(given: string, forge: ForgeName): Pick<Located, "location" | "name" | "viewed"> {
  if (/^https?:\/\/[^/]*@|^\w+:\/\/[^/@]*:[^/@]*@/i.test(given)) {
    throw new ServiceError("invalid", "Leave the user name and password out of the URL: it is shown on pages.");
  }
  if (forge === "local") {
    const location = plainLocation(given);
    return { location, name: plainName(location), viewed: null };
  }
  const address = parseAddress(given, forge);
  if (!address)
    throw new ServiceError("invalid", "Give the repository's URL on its forge, as in https://host/owner/name.");
  return { location: cloneUrlOf(address), name: address.repository, viewed: address.viewed };
}

/** Settles where each repository is and which credential it gets, with no call to any of them. */
export function locateAll(
  runtime: Runtime,
  inputs: z.output<typeof repositoryInput>[],
  stored: Repository[],
): Located[] {
  const wishes = inputs.map(({ location: given, forge = guessForge(given), ...input }) => {
    if (input.credential && forge === "local")
      throw new ServiceError("invalid", "A credential is for a repository on GitHub or Gitea. Choose its forge.");
    if (input.credential?.kind === "app" && forge !== "github")
      throw new ServiceError("invalid", "Only GitHub has Apps. Give a token.");
    return { ...input, ...placeOf(given, forge), forge, given };
  });
  const sealed = chooseCredentials(runtime, wishes, stored);
  return wishes.map(({ given, credential: _, ...wish }, index) => {
    const sealedCredential = sealed[index] ?? null;
    // With no credential, the server's own SSH key may be the only way in.
    return {
      ...wish,
      sealedCredential,
      location: !sealedCredential && SSH_ADDRESS.test(given) ? given : wish.location,
    };
  });
}
