export const ROLES = ["viewer", "reviewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Each permission, with the least role that has it. */
const LEAST_ROLE = {
  read: "viewer",
  scan: "reviewer",
  draft: "reviewer",
  /** Apart from `draft`, because a request holds lines that a shell runs on the server. */
  verify: "reviewer",
  review: "reviewer",
  merge: "reviewer",
  emit: "reviewer",
  upload: "reviewer",
  configure: "admin",
  administer: "admin",
} as const satisfies Record<string, Role>;

export type Permission = keyof typeof LEAST_ROLE;

/** What a token can be given. Deciding, merging and granting access stay with people. */
export const TOKEN_SCOPES = [
  "read",
  "scan",
  "draft",
  "verify",
  "emit",
  "upload",
  "configure",
] as const satisfies Permission[];
export type TokenScope = (typeof TOKEN_SCOPES)[number];

export type Grant = { role: Role } | { scopes: TokenScope[] };

/** Why the grant does not allow something, or null when it does. Pages show this text, and services throw it. */
export function denial(grant: Grant, permission: Permission): string | null {
  if ("scopes" in grant) {
    return grant.scopes.some((scope) => scope === permission) ? null : `This token lacks the "${permission}" scope.`;
  }
  const least = LEAST_ROLE[permission];
  if (ROLES.indexOf(grant.role) >= ROLES.indexOf(least)) return null;
  return `You are a ${grant.role} here. This needs the ${least} role, which an admin can give you.`;
}
