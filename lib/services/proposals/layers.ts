import { fromJson, type Proposal } from "@/lib/adapters/database/client";
import { isSameContent } from "@/lib/adapters/git/commit";
import { type ChangeSize, isTooLarge, offerStack, type Stacking, type StackOffer } from "@/lib/engines/review/stack";
import type { Settings } from "@/lib/formats/config";
import { diffFile } from "@/lib/formats/diff";
import { decodeText } from "@/lib/formats/text";
import { appliedOf, restoreEdit } from "./applied";
import type { Assessment, FileEdit, LoadedProposal } from "./kind";
import { kindOf } from "./kinds";
import { stateOfItem } from "./store";

export function sizeOf({ edits }: Pick<Assessment, "edits">): ChangeSize {
  return { files: edits.length, lines: edits.reduce((sum, { diff }) => sum + diff.added + diff.removed, 0) };
}

export const isOverLimit = (proposal: Proposal, assessment: Assessment): boolean =>
  !kindOf(proposal).isOneDocument && isTooLarge(sizeOf(assessment), fromJson<Settings>(proposal.settings));

function without(proposal: LoadedProposal, fingerprints: string[]): LoadedProposal {
  const leftOut = new Set(fingerprints);
  return { ...proposal, items: proposal.items.filter(({ fingerprint }) => !leftOut.has(fingerprint)) };
}

const textOf = ({ content }: FileEdit): string | null => content && decodeText(content).text;

/** What `upper` changes once `lower` has been applied. Both are edits of the same base. */
function editsAbove(lower: FileEdit[], upper: FileEdit[]): FileEdit[] {
  return upper.flatMap((edit) => {
    const below = lower.find(({ path }) => path === edit.path);
    if (!below) return edit;
    if (isSameContent(below.content, edit.content)) return [];
    return { ...edit, diff: diffFile(edit.path, textOf(below) ?? "", textOf(edit)) };
  });
}

export function stackOfferOf(proposal: LoadedProposal, assessment: Assessment): StackOffer | null {
  const [kind, settings] = [kindOf(proposal), fromJson<Settings>(proposal.settings)];
  if (!kind.canStack || !isOverLimit(proposal, assessment) || kind.isIndivisible?.(proposal)) return null;
  const accepted = proposal.items
    .filter((item) => stateOfItem(item, assessment) === "accepted")
    .map(({ fingerprint }) => fingerprint);
  const upTo = (count: number): Assessment => kind.assess(without(proposal, accepted.slice(count)));
  const measure = (from: number, to: number): ChangeSize | null => {
    const upper = upTo(to);
    const isValid = accepted.slice(0, to).every((fingerprint) => !upper.items.get(fingerprint)?.isRefused);
    const edits = editsAbove(upTo(from).edits, upper.edits);
    return isValid && edits.length > 0 ? sizeOf({ edits }) : null;
  };
  return offerStack(accepted, measure, settings, proposal.stacking as Stacking);
}

/** One pull request's share of an approved proposal. */
export interface Layer {
  number: number;
  branch: string;
  /** The proposal as if it had only this layer's items. The first layer also has those that were not accepted. */
  own: LoadedProposal;
  edits: FileEdit[];
}

function itemsByLayer(proposal: Proposal): string[][] {
  return appliedOf(proposal)?.layers.map(({ items }) => items) ?? fromJson<string[][] | null>(proposal.layers) ?? [];
}

export const layerCount = (proposal: Proposal): number => Math.max(1, itemsByLayer(proposal).length);

export function layersOfProposal(proposal: LoadedProposal): Layer[] {
  const [kind, groups, applied] = [kindOf(proposal), itemsByLayer(proposal), appliedOf(proposal)];
  let lower: FileEdit[] = [];
  return Array.from({ length: layerCount(proposal) }, (_, index) => {
    const soFar = without(proposal, [...groups.slice(index + 1).flat(), ...(applied?.unapplied ?? [])]);
    const upper = applied ? (applied.layers[index]?.edits ?? []).map(restoreEdit) : kind.assess(soFar).edits;
    const edits = editsAbove(lower, upper);
    lower = upper;
    const items = soFar.items.filter(({ fingerprint }) => index === 0 || groups[index]?.includes(fingerprint));
    const branch = kind.branch(proposal) + (index === 0 ? "" : `-${index + 1}`);
    return { number: index + 1, branch, own: { ...proposal, items }, edits };
  });
}
