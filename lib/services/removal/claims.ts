import type { Claim } from "@/lib/engines/review/claims";
import { planRefOf, type TestIdentity } from "@/lib/engines/review/test-change";
import type { ProposalKind } from "../proposals/kind";
import type { FilesBasis, RemovalBasis, RemovalEvidence } from "./basis";

/** A plan's file may be named in another case than its feature. */
const fileOf = (test: TestIdentity, files: FilesBasis): string =>
  (files.origin === "plan" && files.features[planRefOf(test).feature]?.path) || test.file;

function claimsOf({ test, code, kept }: RemovalEvidence, files: FilesBasis): Claim[] {
  const claims: Claim[] = [];
  // A plan's entry is found by its id, and may be shown in another layout than it is written in.
  if (code && test.origin === "code")
    claims.push({ kind: "quote", form: "block", file: test.file, line: code.line, text: code.source });
  if (kept) claims.push({ ...kept.test, kind: "cover", file: fileOf(kept.test, files) });
  return claims;
}

export const claimsOfRemoval: ProposalKind["claims"] = ({ items, basis }) => ({
  byItem: items.map(({ evidence }) => claimsOf(evidence as RemovalEvidence, (basis as RemovalBasis).files)),
});
