import type { ReactNode } from "react";
import { Standalone } from "@/components/shell/standalone";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <Standalone
      title="Nothing here"
      lead="The page does not exist, or belongs to a workspace that you are not a member of."
    >
      <ButtonLink href="/">Go to the overview</ButtonLink>
    </Standalone>
  );
}
