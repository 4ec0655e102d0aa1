import type { ForgeName } from "@/lib/formats/repository-address";

export const FORGES: Record<ForgeName, string> = { local: "Plain git", github: "GitHub", gitea: "Gitea or Forgejo" };
