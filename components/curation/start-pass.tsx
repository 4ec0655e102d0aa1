import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { denial, type Grant } from "@/lib/engines/review/permissions";
import { ButtonLink } from "../ui/button";

export function StartPass({ base, grant }: { base: string; grant: Grant }): ReactNode {
  return denial(grant, "draft") ? null : (
    <ButtonLink variant="primary" href={`${base}/proposals/new`}>
      <Plus /> Start a pass
    </ButtonLink>
  );
}
