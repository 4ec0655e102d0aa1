import { evaluateRemovals, type RemovalEvaluation } from "@/lib/engines/removal/evaluate";
import { fullNameOf, placeOf } from "@/lib/engines/review/test-change";
import { type AssessedItem, type Assessment, type LoadedProposal, NOT_DRAFTED } from "../proposals/kind";
import { basisOf, type Editor, type FilesBasis, type Item, itemsOf } from "./basis";
import { codeEditor } from "./code-editor";
import { planEditor } from "./in-plans";

const editorOf = (files: FilesBasis): Editor => (files.origin === "plan" ? planEditor(files) : codeEditor(files));

export function evaluationOf(proposal: LoadedProposal): RemovalEvaluation<Item> {
  const basis = basisOf(proposal);
  if (!basis) return { refusals: new Map(), removed: [] };
  return evaluateRemovals(itemsOf(proposal), { ...editorOf(basis.files), catches: basis.catches });
}

export function assessRemoval(proposal: LoadedProposal): Assessment {
  const files = basisOf(proposal)?.files;
  if (!files) return NOT_DRAFTED;
  const { editsOf } = editorOf(files);
  const items = new Map(itemsOf(proposal).map((item) => [item.fingerprint, item]));
  const { refusals, removed } = evaluationOf(proposal);
  const edits = editsOf(removed.map(({ test }) => test));
  const variants = removed.flatMap(({ resultIds }) => resultIds).length;

  const assessed = ({ fingerprint, test, kept, quarantine, owners }: Item): AssessedItem => {
    const refusal = refusals.get(fingerprint);
    return {
      label: kept ? "Redundant" : quarantine ? "Quarantined" : "Removal",
      subject: test.title,
      place: placeOf(test),
      refusals: refusal ? [{ ...refusal, subject: fullNameOf(test) }] : [],
      isRefused: !!refusal,
      owners,
    };
  };
  return {
    items: new Map([...items].map(([key, item]) => [key, assessed(item)])),
    edits,
    effect: [
      { label: "Tests removed", before: null, after: removed.length },
      ...(variants > removed.length ? [{ label: "Variants removed", before: null, after: variants }] : []),
      { label: "Files edited", before: null, after: edits.length },
    ],
    notes:
      files.origin === "plan" && files.logs.state === "off"
        ? ["Regression protection is off: this workspace has no orchestration repository."]
        : [],
    preview(key) {
      const test = refusals.get(key) ? undefined : items.get(key)?.test;
      return { diffs: editsOf(test ? [test] : []).map(({ diff }) => diff), detail: null };
    },
  };
}
