import type { FeatureDocument } from "@/lib/formats/criteria";
import type { EventLog } from "@/lib/formats/event-log";
import type { Plan } from "@/lib/formats/plan";
import type { Problem } from "@/lib/formats/problem";
import type { RegistryTask } from "@/lib/formats/registry";

export type RepositoryRole = "specs" | "orchestration";

export interface SourceFile<T> {
  path: string;
  blob: string;
  content: T;
}

export interface CriteriaDocument extends SourceFile<FeatureDocument> {
  repository: RepositoryRole;
}

/** Everything that the repositories say about one feature. */
export interface FeatureSnapshot {
  id: string;
  /** Changes when any of the feature's files does. */
  digest: string;
  plan: SourceFile<Plan> | null;
  documents: CriteriaDocument[];
  /** A file that might define criteria could not be read, so none can be called gone. */
  hasUnreadDocument: boolean;
  tasks: RegistryTask[];
  registryProblem: Problem | null;
  log: SourceFile<EventLog> | null;
  problems: Problem[];
}

/** `off` when no orchestration repository is configured; `unavailable` when one is, and could not be read. */
export type LogAccess = { state: "read" | "off" } | { state: "unavailable"; cause: string };

/** The commit that took a criterion out of its feature, and what the criterion said until then. */
export interface CriterionRemoval {
  commit: string;
  author: string;
  date: string;
  subject: string;
  text: string;
}

export interface Snapshot {
  /** In the order of their ids. */
  features: ReadonlyMap<string, FeatureSnapshot>;
  logs: LogAccess;
  /** By `criterionKey`. Empty where there is no history. */
  removals: ReadonlyMap<string, CriterionRemoval>;
  /** Those that belong to no feature. */
  problems: Problem[];
}

export const criterionKey = (feature: string, criterion: string): string => `${feature} ${criterion}`;
