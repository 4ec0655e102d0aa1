import { fetchGithubUser } from "@/lib/adapters/github-user";
import { unique } from "@/lib/engines/collections";
import { emailField, lineField } from "../fields";

/** What a provider vouches for at one sign-in. */
export interface ProviderAccount {
  issuer: string;
  subject: string;
  name: string;
  /** Only verified addresses. */
  emails: string[];
  login: string | null;
  organisations: { id: number; login: string }[];
}

/** Only ASCII, since lower-casing turns some other letters into those of someone else's address. */
function usableEmails(addresses: unknown[]): string[] {
  const plain = addresses.filter((address) => typeof address === "string" && /^[!-~]+$/.test(address));
  return unique(plain.flatMap((address) => emailField.safeParse(address).data ?? []));
}

const firstName = (...names: unknown[]): string =>
  names.map((name) => lineField("A name").safeParse(name).data).find(Boolean) ?? "Unnamed";

/** The token is used for these requests, and then forgotten. */
export async function githubAccount(issuer: string, token: string): Promise<ProviderAccount> {
  const { id, login, name, verifiedEmails, organisations } = await fetchGithubUser(issuer, token);
  return {
    issuer,
    subject: String(id),
    name: firstName(name, login),
    emails: usableEmails(verifiedEmails),
    login,
    organisations,
  };
}

type Claims = Record<string, unknown>;

/** Providers differ in which of the two they put a claim in. An address counts only if the same one calls it verified. */
export function oidcAccount(issuer: string, idToken: Claims, userInfo: Claims): ProviderAccount {
  const verified = [userInfo, idToken].filter(({ email_verified: flag }) => flag === true || flag === "true");
  const emails = usableEmails(verified.map(({ email }) => email));
  return {
    issuer,
    subject: String(idToken.sub),
    name: firstName(userInfo.name, idToken.name, userInfo.preferred_username, idToken.preferred_username, emails[0]),
    emails,
    login: null,
    organisations: [],
  };
}
