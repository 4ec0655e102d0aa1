import type { Status } from "@/lib/engines/harness/apply/run";
import type { Action, Plan, PlanItem } from "@/lib/engines/harness/plan";
import type { Kills, Mutant } from "@/lib/engines/proof/kills";
import type { Doubted } from "@/lib/engines/review/claims";
import type { Refusal } from "@/lib/engines/review/proposal";
import type { TestPlace } from "@/lib/formats/test-code/place";
import type { CommandView } from "../diagnosis/view";
import type { RunView } from "../proof/latest";
import type { VariantRow } from "../removal/basis";
import type { DraftQuestion, HarnessRequest, SmallestSet } from "./basis";

export interface TestEvidence extends TestPlace {
  source: string;
  /** Every variant of it in the results, of which the first few have a row. Empty where results do not know it. */
  resultIds: number[];
  variants: VariantRow[];
  /** Of one run of all its variants. */
  meanMs: number | null;
  /** Why it must stay, whatever else goes. */
  hold: Refusal | null;
}

/** What an item stores. */
export interface HarnessEvidence extends Doubted {
  finding: PlanItem;
  /** One for each of the finding's tests. An addition has none. */
  members: TestEvidence[];
  coveredBy: TestEvidence | null;
  owners: string[];
  /** Who rejected this same finding in an earlier plan, which makes it only a suggestion. */
  rejectedBy: string | null;
}

/** What the decisions make of one item. */
export interface HarnessDetail {
  /** As amended. A removal that is refused is a `keep`. */
  action: Action;
  /** Those that the reviewer could choose. */
  actions: Action[];
  /** With those that the reviewer has named. */
  files: PlanItem["files"];
  /** Null where the plan is unproven, or the mutation run does not know the test. */
  kills: { alone: Mutant[]; total: number; others: Kills["others"] } | null;
}

/** What the review screen shows of the plan as a whole. */
export interface HarnessOverview extends Omit<Plan, "items" | "question"> {
  targets: string[];
  goal: string;
  handoff: { status: Status | null; outcome: string };
  scope: HarnessRequest["scope"];
  /** What drafting waits to be told. `answerDraft` takes the answer. */
  question: DraftQuestion | null;
  /** The latest mutation run for the plan, which may be going on. */
  mutationRun: RunView | null;
  failedCommand: CommandView | null;
  canRunStryker: boolean;
  proof: { mutants: number; isFirstKillerOnly: boolean; unmatchedTests: number } | null;
  smallestSet: SmallestSet | null;
  /** The agent commands that an item can be handed to. */
  agents: string[];
}
