import { createHash } from "node:crypto";

/** A short, stable name for a piece of evidence. */
export function fingerprint(...evidence: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(evidence)).digest("hex").slice(0, 20);
}
