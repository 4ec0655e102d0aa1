import type { Proposal, ProposalItem, Repository, Revision, Transaction } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import type { FileWrite } from "@/lib/adapters/git/commit";
import type { Removal } from "@/lib/engines/health/backtest";
import type { KnownTest } from "@/lib/engines/health/history";
import type { Claim } from "@/lib/engines/review/claims";
import type { Decision, Refusal } from "@/lib/engines/review/proposal";
import type { TestChange, TestIdentity } from "@/lib/engines/review/test-change";
import type { Settings } from "@/lib/formats/config";
import type { FileDiff } from "@/lib/formats/diff";
import type { WorkspaceContext } from "../context";
import type { LeadingCommit } from "../delivery/branch";
import type { Check, MergeInspection } from "../delivery/merge-checks";
import type { Step } from "../delivery/operation";
import type { FetchedSources } from "../scan/fetch-sources";
import type { RepositoryRole } from "../workspaces/repositories";

export type LoadedProposal = Proposal & { items: ProposalItem[] };

export interface GatheredItem {
  fingerprint: string;
  evidence: unknown;
  isOptional: boolean;
  amendment: unknown;
}

/** What an engine finds for a proposal at given commits. */
export interface Gathered {
  items: GatheredItem[];
  /** Whatever `assess` will need of those commits. */
  basis: unknown;
  settings: Settings;
}

export interface AssessedItem {
  /** The action in plain words, such as "Duplicate". */
  label: string;
  subject: string;
  place: string;
  /** An item about several tests can be refused for some and go on for the rest. */
  refusals: (Refusal & { subject: string })[];
  isRefused: boolean;
  /** It changes nothing, so it needs no decision. */
  isKept?: boolean;
  /** Who CODEOWNERS names for the files that the item edits. */
  owners: string[];
}

export interface FileEdit extends FileWrite {
  diff: FileDiff;
}

export interface EffectRow {
  label: string;
  before: number | null;
  after: number;
  /** A count has none. */
  unit?: "ms";
  /** Shown when the figure deserves a second look. */
  warning?: string;
}

/** What a proposal's decisions come to, with every refusal checked. */
export interface Assessment {
  items: Map<string, AssessedItem>;
  edits: FileEdit[];
  effect: EffectRow[];
  notes: string[];
  /** What one item would do by itself, for its evidence panel. */
  preview(fingerprint: string): { diffs: FileDiff[]; detail: unknown };
}

export const NOT_DRAFTED: Assessment = {
  items: new Map(),
  edits: [],
  effect: [],
  notes: [],
  preview: () => ({ diffs: [], detail: null }),
};

/** What a pull request changes, in a repository on this machine. */
export interface CommitRange {
  gitDir: string;
  from: string;
  to: string;
}

/** All that a kind of proposal supplies. Review and delivery are the same for every kind. */
export interface ProposalKind {
  label: string;
  /** Repositories besides its target that must be read afresh before anything is pushed. */
  alsoReads(proposal: Proposal): RepositoryRole[];
  /** False for a kind whose one branch name is fixed. */
  canStack: boolean;
  /** Its change can be neither split nor made in parts, so the size limits do not apply. */
  isOneDocument?: boolean;
  /** Whether its decisions come to a change whose layers could not each be checked. */
  isIndivisible?(proposal: LoadedProposal): boolean;
  /** For a draft, finds its items. Later, finds those same items again, and any that took their place. */
  gather(ctx: WorkspaceContext, proposal: LoadedProposal, sources: FetchedSources): Promise<Gathered>;
  /**
   * The lines that each item quotes and the tests that it says cover another, in the target at `commit` or else its head.
   * An item with a false claim gets `unverified` in its evidence, and `assess` must refuse it.
   */
  claims?(gathered: Gathered): { byItem: Claim[][]; commit?: string };
  assess(proposal: LoadedProposal): Assessment;
  /** What the review screen shows of the proposal as a whole. It is plain JSON. */
  overview?(ctx: WorkspaceContext, proposal: LoadedProposal): Promise<unknown>;
  /** What approval waits for besides decisions, such as evidence that is still being gathered. */
  awaited?(tx: Transaction, proposal: LoadedProposal): Promise<string | null>;
  /** The tests that its accepted items take out of the suite, for the backtest. `tests` are all that results name. */
  removals?(proposal: LoadedProposal, tests: KnownTest[]): Removal[];
  /** Returns the amendment to store, or throws why it does not fit the item. Without it, an item takes only a note. */
  checkAmendment?(item: ProposalItem, amendment: unknown): unknown;
  /** Throws if the decision means nothing for that item. */
  checkDecision?(proposal: LoadedProposal, item: ProposalItem, decision: Decision): void;
  /** Takes back a revision of the kind's own, which changed no item's verdict. Returns the items that it concerned. */
  undo?(ctx: WorkspaceContext, proposal: LoadedProposal, revision: Revision): Promise<string[]>;
  branch(proposal: Proposal): string;
  /** Of its pull request. It is also a commit's subject, where a test's name could close an issue or mention someone. */
  title(proposal: LoadedProposal): string;
  leadingCommit?(edits: FileEdit[]): LeadingCommit;
  /** The body of its pull request. */
  describe(ctx: WorkspaceContext, proposal: LoadedProposal, bodyLimit: number): Promise<string>;
  /** Why an approval can leave nothing to commit, where that is not for want of accepted items. */
  whyEmpty?: string;
  /** Why its open pull request should not be merged now. */
  objections(
    ctx: WorkspaceContext,
    proposal: LoadedProposal,
    sources: FetchedSources,
    change: CommitRange,
  ): Promise<string[]>;
  /** What its accepted items do to tests, and why. After a merge, git says which of these happened. */
  testChanges(proposal: LoadedProposal): TestChange[];
  /** Whether a merge that affected these tests did what the kind is for. A kind that changes documents needs none. */
  checkEffect?(proposal: LoadedProposal, affectedTests: string[]): Check;
  /** The tests that its accepted items rewrite or add. */
  writtenTests?(proposal: LoadedProposal): TestIdentity[];
  /** For a kind whose approved change is carried out and validated before the push. They store it as `Applied`. */
  applySteps?(proposal: LoadedProposal): Step[];
  /** For a kind with an event of its own, in place of `<kind>_merged`: checks a merge, and builds that event. */
  inspectMerge?(
    ctx: WorkspaceContext,
    repository: Repository,
    pull: PullRequest,
    proposal: LoadedProposal,
  ): Promise<MergeInspection>;
  /** The kind's own steps: after drafting, after the pull request is open, and after a decline. */
  steps?(phase: "start" | "hand_over" | "withdraw", proposal: LoadedProposal): Step[];
  /** Tells whoever waits on the proposal that it needs a person. */
  escalate?(
    ctx: WorkspaceContext,
    proposal: Proposal,
    cause: { isRepeatedFailure: boolean; summary: string },
  ): Promise<void>;
}
