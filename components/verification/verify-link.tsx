import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { SubjectInput } from "@/lib/services/verification/view-types";
import { ButtonLink, type ButtonVariant } from "../ui/button";
import { verifyPath } from "./paths";

interface VerifyLinkProps {
  base: string;
  of: SubjectInput;
  variant?: ButtonVariant;
  className?: string;
}

export function VerifyLink({ base, of, ...look }: VerifyLinkProps): ReactNode {
  return (
    <ButtonLink href={verifyPath(base, { ...of })} {...look}>
      <ShieldCheck /> Verify
    </ButtonLink>
  );
}
