import { groupBy, memoize } from "@/lib/engines/collections";
import { CATEGORY_LABELS } from "@/lib/engines/harness/categories";
import { type DecidedItem, editOf } from "@/lib/engines/harness/evaluate";
import type { Action } from "@/lib/engines/harness/plan";
import { killsOf, lostKills, type Proof } from "@/lib/engines/proof/kills";
import { diffFile } from "@/lib/formats/diff";
import { applyEdits } from "@/lib/formats/test-code/change";
import { nameOfPlace, type TestPlace } from "@/lib/formats/test-code/place";
import { encodeText, plural } from "@/lib/formats/text";
import {
  type AssessedItem,
  type Assessment,
  type EffectRow,
  type FileEdit,
  type LoadedProposal,
  NOT_DRAFTED,
} from "../proposals/kind";
import { decodedFile } from "../removal/in-code";
import { basisOf, type HarnessBasis } from "./basis";
import type { HarnessDetail, TestEvidence } from "./evidence";
import { actionsOf, deletedTests, evaluationOf, type HarnessItem, isChosenDeletion } from "./items";

export const VERBS: Record<Action, string> = {
  keep: "Keep",
  rewrite: "Rewrite",
  delete: "Delete",
  consolidate: "Consolidate",
  add: "Add",
};

/** What Winnow and the reviewer have written for the items. An agent command's part comes after approval. */
export function editsOf({ files }: Pick<HarnessBasis, "files">, items: DecidedItem[]): FileEdit[] {
  return [...groupBy(items, ({ tests }) => tests[0].file)].flatMap(([path, own]) => {
    const edits = own.flatMap((item) => editOf(item) ?? []);
    if (edits.length === 0 || !files[path]) return [];
    const file = decodedFile(files[path]);
    const result = applyEdits(file, edits);
    if (!result.ok || result.text === file.text) return [];
    const { text } = result;
    return {
      path,
      content: text === null ? null : encodeText({ ...file, text }),
      diff: diffFile(path, file.text, text),
    };
  });
}

const totalMs = (tests: TestEvidence[]): number => tests.reduce((sum, { meanMs }) => sum + (meanMs ?? 0), 0);

function killsRow(proof: Proof, deleted: TestEvidence[], approved: HarnessItem[]): EffectRow {
  const before = proof.mutants.filter(({ isKilled }) => isKilled).length;
  const unknown = deleted.filter((test) => !killsOf(proof, test)).length;
  const rewritten = approved.filter(({ action }) => action === "rewrite").length;
  const unproven = [
    ...(unknown > 0 ? [`${plural(unknown, "deletion")} that the mutation run does not know`] : []),
    ...(rewritten > 0 ? [plural(rewritten, "rewrite")] : []),
  ];
  const warning = unproven.length > 0 ? `Unproven: ${unproven.join(", and ")}.` : undefined;
  return { label: "Mutants killed", before, after: before - lostKills(proof, deleted).length, warning };
}

const MOST_SHOWN = 20;

export function killsShown(proof: Proof, test: TestPlace, leaving: TestPlace[] = []): HarnessDetail["kills"] {
  const kills = killsOf(proof, test, leaving);
  if (!kills) return null;
  const { alone, shared, others } = kills;
  return { alone, total: alone.length + shared.length, others: others.slice(0, MOST_SHOWN) };
}

function effectOf(proposal: LoadedProposal, { proof }: HarnessBasis): EffectRow[] {
  const { items, approved } = evaluationOf(proposal);
  const [all, deleted] = [items.flatMap(({ evidence }) => evidence.members), deletedTests(proposal)];
  const change = ({ action, tests }: HarnessItem): number =>
    ({ add: 1, delete: -1, consolidate: 1 - tests.length, rewrite: 0, keep: 0 })[action];
  const time = { label: "Run time", unit: "ms", before: totalMs(all), after: totalMs(all) - totalMs(deleted) } as const;
  return [
    { label: "Tests", before: all.length, after: approved.reduce((count, item) => count + change(item), all.length) },
    ...(proof ? [killsRow(proof, deleted, approved)] : []),
    ...(time.before > 0 ? [time] : []),
  ];
}

function notesOf({ proof, problems }: HarnessBasis, approved: HarnessItem[]): string[] {
  const handed = approved.filter(({ agent }) => agent).length;
  return [
    proof?.isFirstKillerOnly &&
      "The mutation report names only each mutant's first killer, so it proves no test useless.",
    problems.length > 0 && `${plural(problems.length, "file")} could not be read, and will be left alone.`,
    handed > 0 &&
      `An agent command will write ${plural(handed, "item")}. You will see its edits before they are pushed.`,
  ].filter((note) => typeof note === "string");
}

function labelOf(item: HarnessItem): string {
  const category = CATEGORY_LABELS[item.category];
  if (item.action === "keep") return category;
  return `${VERBS[item.action]}: ${isChosenDeletion(item) ? "a reviewer's choice" : category.toLowerCase()}`;
}

export const assessPlan = memoize((proposal: LoadedProposal): Assessment => {
  const basis = basisOf(proposal);
  if (!basis) return NOT_DRAFTED;
  const { items, approved, refusals } = evaluationOf(proposal);
  const byKey = new Map(items.map((item) => [item.fingerprint, item]));

  function assessed(item: HarnessItem): AssessedItem {
    const { fingerprint, action, tests, evidence } = item;
    const [[test], refusal] = [tests, refusals.get(fingerprint)];
    return {
      label: labelOf(item),
      subject: tests.length > 1 ? `${test.title}, and ${tests.length - 1} like it` : test.title,
      place: test.file,
      refusals: refusal ? [{ ...refusal, subject: nameOfPlace(test) }] : [],
      isRefused: !!refusal,
      isKept: action === "keep",
      owners: evidence.owners,
    };
  }
  return {
    items: new Map(items.map((item) => [item.fingerprint, assessed(item)])),
    edits: editsOf(basis, approved),
    effect: effectOf(proposal, basis),
    notes: notesOf(basis, approved),
    preview(key) {
      const [item, isRefused] = [byKey.get(key) as HarnessItem, !!refusals.get(key)];
      const detail: HarnessDetail = {
        action: isRefused && item.action !== "add" ? "keep" : item.action,
        actions: actionsOf(item.evidence.finding),
        files: item.files,
        kills:
          basis.proof && item.action !== "add" ? killsShown(basis.proof, item.tests[0], deletedTests(proposal)) : null,
      };
      return { diffs: editsOf(basis, isRefused ? [] : [item]).map(({ diff }) => diff), detail };
    },
  };
});
