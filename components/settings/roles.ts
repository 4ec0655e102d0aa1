import type { Role } from "@/lib/engines/review/permissions";

export const ROLE_OPTIONS: Record<Role, string> = { viewer: "Viewer", reviewer: "Reviewer", admin: "Admin" };
