import type { Claim } from "../review/claims";
import type { PlanItem } from "./plan";

export const claimsOfItem = ({ quotes, coveredBy }: PlanItem): Claim[] => [
  ...quotes.map((quote): Claim => ({ ...quote, kind: "quote", form: "lines" })),
  ...(coveredBy ? [{ ...coveredBy, kind: "cover" } as const] : []),
];
