import { curationKind } from "../curation/kind";
import type { ProposalKind } from "./kind";

const KINDS: Record<string, ProposalKind> = { curation: curationKind };

export function kindOf({ kind }: { kind: string }): ProposalKind {
  const known = KINDS[kind];
  if (!known) throw new Error(`This Winnow does not know proposals of the kind "${kind}".`);
  return known;
}
