import { hash } from "node:crypto";

/** A short, stable name for a piece of evidence. */
export function fingerprint(...evidence: unknown[]): string {
  return hash("sha256", JSON.stringify(evidence)).slice(0, 20);
}
