import picomatch from "picomatch";
import { clause } from "@/lib/formats/sentence";
import { applyEdits, type TestEdit } from "@/lib/formats/test-code/change";
import type { TestFile } from "@/lib/formats/test-code/model";
import { placeKey, type TestPlace } from "@/lib/formats/test-code/place";
import { groupBy } from "../collections";
import { lostKills, type Proof } from "../proof/kills";
import type { SoleCatch } from "../removal/evidence";
import { onlyCatch, unsafeEdit } from "../removal/refusals";
import type { Doubted } from "../review/claims";
import type { Decision, Refusal } from "../review/proposal";
import type { Behaviour, PlanItem } from "./plan";
import { coverLeaves, coversAnother, lastOfBehaviour, NEEDS_AUTHOR, needsAuthority, uniqueKill } from "./refusals";

/** An item as the reviewer has amended it. */
export interface DecidedItem extends PlanItem, Doubted {
  decision?: Decision;
  isOptional?: boolean;
  source?: string;
  agent?: string;
  title?: string;
  /** Those of its files that the reviewer has approved by name. */
  approvedFiles?: string[];
}

export interface Scope {
  production: string[];
  sharedHelpers: string[];
}

export interface PlanGround {
  fileAt(path: string): { text: string; model: TestFile } | undefined;
  behaviours: Behaviour[];
  proof: Proof | null;
  scope?: Scope;
  /** What results say. The command line has none. */
  history?: {
    catches: SoleCatch[];
    resultIdsOf(test: TestPlace): number[];
    /** Why a test must stay, whatever else goes. */
    holdOf(test: TestPlace): Refusal | null;
  };
}

export interface PlanEvaluation<Item> {
  /** By fingerprint. For an item that is not accepted, what accepting it would give. A `keep` has none. */
  refusals: Map<string, Refusal | null>;
  approved: Item[];
}

/** The edit that Winnow makes by itself. Null for a keep, and for what nobody has written yet. */
export function editOf({ action, tests, source, title }: DecidedItem): TestEdit | null {
  const [test] = tests;
  if (action === "delete") return { how: "delete", test };
  if (action === "consolidate") return { how: "consolidate", tests, title };
  if (action === "keep" || !source) return null;
  return action === "add" ? { how: "add", after: test, source } : { how: "replace", test, source };
}

export function isInScope({ path, class: fileClass }: PlanItem["files"][number], scope?: Scope): boolean {
  if (fileClass === "target" || fileClass === "related-helper") return true;
  const limits = (fileClass === "production" ? scope?.production : scope?.sharedHelpers) ?? [];
  return limits.some((limit) => picomatch.isMatch(path, [limit, `${limit.replace(/\/$/, "")}/**`], { dot: true }));
}

function refusalOfAuthority({ files, approvedFiles = [] }: DecidedItem, scope?: Scope): Refusal | null {
  const guarded = files.filter((file) => file.class === "production" || file.class === "shared-helper");
  const lacking = guarded.find((file) => !isInScope(file, scope) || !approvedFiles.includes(file.path));
  return lacking ? needsAuthority(lacking, isInScope(lacking, scope)) : null;
}

/** Checks one item at a time against those that it has been given. */
class Tally {
  private readonly deleted = new Map<string, TestPlace>();
  private readonly rewritten = new Set<string>();
  private readonly covered = new Map<string, TestPlace>();
  private readonly leavingIds = new Set<number>();
  private readonly edits = new Map<string, TestEdit[]>();
  private readonly behavioursOf: Map<string, { behaviour: Behaviour }[]>;

  constructor(private readonly ground: PlanGround) {
    const links = ground.behaviours.flatMap((behaviour) => behaviour.tests.map((test) => ({ behaviour, test })));
    this.behavioursOf = groupBy(links, ({ test }) => placeKey(test));
  }

  add(item: DecidedItem): void {
    const [[test], edit] = [item.tests, editOf(item)];
    if (edit) this.edits.set(test.file, [...(this.edits.get(test.file) ?? []), edit]);
    if (item.action === "rewrite") this.rewritten.add(placeKey(test));
    if (item.action !== "delete") return;
    this.deleted.set(placeKey(test), test);
    if (item.coveredBy) this.covered.set(placeKey(item.coveredBy), test);
    for (const id of this.ground.history?.resultIdsOf(test) ?? []) this.leavingIds.add(id);
  }

  refusalOf(item: DecidedItem): Refusal | null {
    const { action, tests, decision } = item;
    const isWritten = action === "rewrite" || action === "add";
    // Only accepting needs an author and authority, so an item that waits for them is not listed as refused.
    const unready =
      isWritten && !item.source && !item.agent ? NEEDS_AUTHOR : refusalOfAuthority(item, this.ground.scope);
    const relying = action === "delete" || action === "rewrite" ? this.covered.get(placeKey(tests[0])) : undefined;
    return (
      item.unverified ??
      (action === "delete" ? this.refusalOfDeletion(item) : null) ??
      (action === "rewrite" ? this.regressionOf(tests[0]) : null) ??
      (relying ? coversAnother(relying) : null) ??
      (decision === "accepted" ? unready : null) ??
      this.refusalOfEdit(item)
    );
  }

  /** Rewriting a failing test is the quietest way to hide its failure. */
  private regressionOf(test: TestPlace): Refusal | null {
    const hold = this.ground.history?.holdOf(test);
    return hold?.code === "open_regression" ? hold : null;
  }

  private refusalOfDeletion({ tests: [test], coveredBy }: DecidedItem): Refusal | null {
    const { history } = this.ground;
    const isCoverLost = (key: string): boolean => this.deleted.has(key) || this.rewritten.has(key);
    return (
      history?.holdOf(test) ??
      this.refusalOfKills(test) ??
      (history ? onlyCatch(history.catches, history.resultIdsOf(test), this.leavingIds) : null) ??
      (coveredBy && isCoverLost(placeKey(coveredBy)) ? coverLeaves(coveredBy) : null) ??
      this.refusalOfBehaviour(test)
    );
  }

  private refusalOfKills(test: TestPlace): Refusal | null {
    const { proof } = this.ground;
    if (!proof) return null;
    const alone = lostKills(proof, [test]);
    const [first, ...more] = alone.length > 0 ? alone : lostKills(proof, [...this.deleted.values(), test]);
    return first ? uniqueKill([first, ...more], alone.length > 0, proof.isFirstKillerOnly) : null;
  }

  private refusalOfBehaviour(test: TestPlace): Refusal | null {
    const key = placeKey(test);
    const lost = this.behavioursOf
      .get(key)
      ?.find(({ behaviour }) =>
        behaviour.tests.map(placeKey).every((other) => other === key || this.deleted.has(other)),
      );
    return lost ? lastOfBehaviour(lost.behaviour, lost.behaviour.tests.length === 1) : null;
  }

  private refusalOfEdit(item: DecidedItem): Refusal | null {
    const [[{ file: path }], edit] = [item.tests, editOf(item)];
    if (!edit) return null;
    const file = this.ground.fileAt(path);
    if (!file) return unsafeEdit(`${path} cannot be edited byte for byte`);
    const result = applyEdits(file, [...(this.edits.get(path) ?? []), edit]);
    if (result.ok) return null;
    const refusal = result.refusals.find((other) => other.edit === edit) ?? result.refusals[0];
    return unsafeEdit(clause(refusal?.reason ?? "It cannot be edited safely."));
  }
}

/** Checks every refusal: accepted items first, then undecided ones on top of them, each in the order given. */
export function evaluatePlan<Item extends DecidedItem>(items: Item[], ground: PlanGround): PlanEvaluation<Item> {
  const refusals: PlanEvaluation<Item>["refusals"] = new Map();
  const [accepted, proposed] = [new Tally(ground), new Tally(ground)];
  const changes = items.filter(({ action }) => action !== "keep");
  const passes = (item: Item, tally: Tally): boolean => {
    const refusal = tally.refusalOf(item);
    refusals.set(item.fingerprint, refusal);
    return !refusal;
  };

  const approved: Item[] = [];
  for (const item of changes) {
    if (item.decision !== "accepted" || !passes(item, accepted)) continue;
    approved.push(item);
    accepted.add(item);
    proposed.add(item);
  }
  for (const item of changes) {
    const isDue = (item.decision ?? "undecided") === "undecided" && !item.isOptional;
    if (isDue && passes(item, proposed)) proposed.add(item);
  }
  for (const item of changes) if (!refusals.has(item.fingerprint)) passes(item, accepted);
  return { refusals, approved };
}
