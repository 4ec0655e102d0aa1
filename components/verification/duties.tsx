import type { VerificationRow } from "@/lib/services/verification/view-types";
import type { Duty } from "../overview/to-do";
import { cyclePath } from "./paths";
import { Standing } from "./standing";

export const verificationDuties = (base: string, cycles: VerificationRow[]): Duty[] =>
  cycles.map((cycle) => {
    const { number, title, repository, counts } = cycle;
    const failed = counts?.failed ? ` · ${counts.failed} of ${counts.scenarios} scenarios failed` : "";
    return {
      title,
      detail: `Verification ${number} of ${repository}${failed}`,
      badge: <Standing cycle={cycle} />,
      href: cyclePath(base, number),
      action: "See the cycle",
    };
  });
