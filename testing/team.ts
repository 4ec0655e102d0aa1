import { featureOfTask } from "@/lib/formats/ids";
import { logPath } from "@/lib/formats/paths";
import type { WorkspaceContext } from "@/lib/services/context";
import { draftPass } from "@/lib/services/curation/draft-pass";
import { type Emission, emitEvent } from "@/lib/services/delivery/emit";
import { watchDeliveries } from "@/lib/services/delivery/watch";
import { mergePullRequest } from "@/lib/services/local-forge/merge";
import { getLocalPullRequest, type LocalPullRequestView } from "@/lib/services/local-forge/threads";
import { approve } from "@/lib/services/proposals/approve";
import { type DecideInput, decide } from "@/lib/services/proposals/decide";
import { getReview, type ReviewItem, type ReviewView } from "@/lib/services/proposals/view";
import { draftRemoval, type RemovalInput } from "@/lib/services/removal/draft-removal";
import { draftRestore, type RestoreInput } from "@/lib/services/restore/draft-restore";
import { startScan } from "@/lib/services/scan/request-scan";
import { runScan } from "@/lib/services/scan/run-scan";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import type { GitRepository } from "./git-repository";
import type { Installation } from "./installation";

export interface LoggedEvent {
  timestamp: string;
  correlation_id: string;
  event_type: string;
  payload: Record<string, unknown>;
}

/** One workspace, with the steps that its people take. Each waits for the work that it sets off. */
export class Team {
  /** The proposal that was drafted last, which the other steps are about. */
  number = 0;

  constructor(
    readonly winnow: Installation,
    public ctx: WorkspaceContext,
    readonly specs: GitRepository,
    readonly orchestration: GitRepository,
  ) {}

  static async connect(winnow: Installation, specs: GitRepository, orchestration: GitRepository): Promise<Team> {
    return new Team(winnow, await winnow.connect({ specs, orchestration }), specs, orchestration);
  }

  /** A context holds the workspace's settings as they were when it was made, as a request's does. */
  async reenter(): Promise<WorkspaceContext> {
    this.ctx = await enterWorkspace(this.ctx, this.ctx.workspace.slug);
    return this.ctx;
  }

  async scan(): Promise<void> {
    await runScan(this.winnow.runtime, (await startScan(this.ctx)).id);
    await this.reenter();
  }

  review(): Promise<ReviewView> {
    return getReview(this.ctx, this.number);
  }

  async item(subject: string): Promise<ReviewItem> {
    const item = (await this.review()).items.find((known) => known.subject === subject);
    if (!item) throw new Error(`Proposal #${this.number} has no item about ${subject}.`);
    return item;
  }

  async work(): Promise<ReviewView> {
    await this.winnow.runOperations(this.ctx);
    return this.review();
  }

  /** Lets a step that keeps failing use up its attempts. */
  async workThroughRetries(): Promise<ReviewView> {
    for (let attempt = 1; attempt < 3; attempt++) {
      await this.winnow.runOperations(this.ctx);
      this.winnow.advanceClock(60_000);
    }
    return this.work();
  }

  /** Leaves the drafting queued. */
  async startDraft(input: object): Promise<void> {
    this.number = (await draftPass(this.ctx, input)).number;
  }

  async draft(input: object = {}): Promise<ReviewView> {
    await this.startDraft(input);
    return this.work();
  }

  async draftRemoval(input: RemovalInput): Promise<ReviewView> {
    this.number = (await draftRemoval(this.ctx, input)).number;
    return this.work();
  }

  async draftRestore(input: RestoreInput): Promise<ReviewView> {
    this.number = (await draftRestore(this.ctx, input)).number;
    return this.work();
  }

  async decide(subject: string, verdict: Omit<DecideInput, "items">, ctx = this.ctx): Promise<void> {
    await decide(ctx, this.number, { items: [await this.item(subject)], ...verdict });
  }

  async decideRest(decision: "accepted" | "rejected" = "accepted"): Promise<void> {
    const items = (await this.review()).items.filter(({ state }) => state === "undecided");
    if (items.length > 0) await decide(this.ctx, this.number, { items, decision });
  }

  /** Leaves the delivery queued. */
  async approve(ctx = this.ctx): Promise<void> {
    await approve(ctx, this.number, { revision: (await this.review()).revision });
  }

  /** Accepts whatever is undecided, approves, and delivers. */
  async deliver(): Promise<ReviewView> {
    await this.decideRest();
    await this.approve();
    return this.work();
  }

  async pullRequest(layer = 1): Promise<LocalPullRequestView> {
    return getLocalPullRequest(this.ctx, String((await this.review()).deliveries[layer - 1]?.number));
  }

  async merge(method = "merge", layer = 1): Promise<{ deliveryId: string | null }> {
    const { number, headCommit } = await this.pullRequest(layer);
    return mergePullRequest(this.ctx, number, { method, headCommit });
  }

  /** Merges the pull request, and fires its event. */
  async land(method = "merge", layer = 1): Promise<Emission> {
    await this.merge(method, layer);
    return emitEvent(this.ctx, { url: (await this.review()).deliveries[layer - 1]?.url });
  }

  /** What polling does for open pull requests. */
  async watch(): Promise<ReviewView> {
    await watchDeliveries(this.winnow.runtime, this.ctx.workspace);
    return this.work();
  }

  eventsOf(task: string): LoggedEvent[] {
    const lines = this.orchestration.read(logPath(featureOfTask(task))).split("\n");
    const events: LoggedEvent[] = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
    return events.filter(({ correlation_id }) => correlation_id === task);
  }
}
