export const HOSTED_FORGES = ["github", "gitea"] as const;
export type HostedForgeName = (typeof HOSTED_FORGES)[number];

export type ForgeCredential = { kind: "token"; token: string } | { kind: "app"; appId: string; privateKey: string };

/** A repository on a forge that has an API. */
export interface HostedRepository {
  forge: HostedForgeName;
  /** The forge's own address, without a trailing slash: https://github.com, or https://example.com/gitea. */
  siteUrl: string;
  /** As owner/name. */
  repository: string;
  credential: ForgeCredential;
}
