import { type ForgeName, guessForge, isOnHost, siteOf } from "@/lib/formats/repository-address";
import type { CredentialView } from "@/lib/services/workspaces/change-repositories";
import type { ForgeCredential } from "@/lib/services/workspaces/credentials";
import type { RepositoryInput } from "@/lib/services/workspaces/locate";

/** One row of the form. */
export interface RepositoryDraft {
  role: RepositoryInput["role"];
  location: string;
  branch: string;
  /** What someone chose for this host. */
  forge?: ForgeName;
  /** What is being typed. Null removes the stored one. */
  credential?: ForgeCredential | null;
  /** It counts only while the row stays on that site. */
  stored?: (CredentialView & { site: string | null }) | null;
}

export function forgeOfDraft({ location, forge }: RepositoryDraft): ForgeName {
  return (isOnHost(location.trim()) && forge) || guessForge(location.trim());
}

export const siteOfDraft = (draft: RepositoryDraft): string | null =>
  siteOf({ location: draft.location.trim(), forge: forgeOfDraft(draft) });

export const storedOf = (draft: RepositoryDraft): CredentialView | null =>
  draft.stored && draft.stored.site === siteOfDraft(draft) ? draft.stored : null;

const isTyped = (credential?: ForgeCredential | null): boolean =>
  !!credential &&
  (credential.kind === "token" ? credential.token : credential.appId + credential.privateKey).trim() !== "";

/** Fields that were opened and left empty change nothing. */
export function inputOf(draft: RepositoryDraft): RepositoryInput {
  const { role, location, branch, credential } = draft;
  const change = credential === null || isTyped(credential) ? { credential } : {};
  return { role, location, branch, forge: forgeOfDraft(draft), ...change };
}

const hostOf = ({ location }: RepositoryDraft): string | undefined => /^(?:\w+:\/\/)?[^/]+/.exec(location.trim())?.[0];

/** What was typed for one site is never carried to another, and a host that the form knows keeps its forge. */
export function withChange(
  drafts: RepositoryDraft[],
  index: number,
  change: Partial<RepositoryDraft>,
): RepositoryDraft[] {
  return drafts.map((before, place) => {
    if (place !== index) return before;
    const draft = { ...before, ...change };
    if (hostOf(draft) !== hostOf(before))
      draft.forge = drafts.find((other) => other !== before && hostOf(other) === hostOf(draft))?.forge;
    return siteOfDraft(draft) === siteOfDraft(before) ? draft : { ...draft, credential: undefined };
  });
}

/** The row whose credential this one uses unless it is given its own. */
export function lenderOf(drafts: RepositoryDraft[], draft: RepositoryDraft): RepositoryDraft | undefined {
  const site = siteOfDraft(draft);
  const onSite = drafts.filter((other) => site && siteOfDraft(other) === site);
  const entry = storedOf(draft)?.entry;
  const lender =
    entry === undefined
      ? (onSite.find((other) => isTyped(other.credential) || (storedOf(other) && other.credential !== null)) ??
        onSite[0])
      : onSite.find((other) => storedOf(other)?.entry === entry);
  return lender === draft ? undefined : lender;
}
