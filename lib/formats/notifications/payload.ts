// The shapes in schemas/notification.schema.json.

export interface Link {
  title: string;
  url: string;
}

export interface DigestItem extends Link {
  note: string | null;
}

export interface DigestSection extends Link {
  id: string;
  /** May be more than the items that are listed. */
  count: number;
  items: DigestItem[];
}

export type DecisionReason = "drafted" | "stale" | "second_approval" | "needs_input" | "failed";

export interface ProposalLink extends Link {
  number: number;
  kind: string;
  state: string;
}

interface PayloadData extends Link {
  workspace: { slug: string; name: string };
  summary: string;
  proposal?: ProposalLink;
  event?: unknown;
  reason?: DecisionReason;
  suggested_owners?: string[];
  since?: string;
  sections?: DigestSection[];
}

export interface Payload {
  type: string;
  /** When it happened, not when it was sent. */
  timestamp: string;
  data: PayloadData;
}
