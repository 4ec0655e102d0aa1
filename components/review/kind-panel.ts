import type { ComponentType } from "react";
import type { ReviewItem, ReviewView } from "@/lib/services/proposals/view";
import type { Review } from "./use-review";

export interface PanelProps {
  base: string;
  review: Review;
  /** Opens an item by its fingerprint, or another entry of the list. */
  goTo(key: string): void;
}

/** What a kind of proposal adds to the review screen. */
export interface KindPanel {
  /** Without them, the evidence shows the refusals itself. */
  refusalLabels?: Record<string, string>;
  summarize(item: ReviewItem): { title?: string; machineName?: string; reason: string };
  /** An item in the list, for a kind whose subjects are not tests' names. */
  ListRow?: ComponentType<{ item: ReviewItem }>;
  Evidence: ComponentType<PanelProps & { view: ReviewView; item: ReviewItem }>;
  /** The proposal as a whole, which heads the list of items. */
  overview?: { label: string; Page: ComponentType<PanelProps>; opensFirst?: boolean };
  /** Stands under the effect. */
  Aside?: ComponentType<PanelProps & { openOverview(): void }>;
  /** Takes the place of the items while a draft waits for an answer. */
  question?: { isOpen(view: ReviewView): boolean; Form: ComponentType<PanelProps> };
  /** For a kind that is amended as a whole, in place of `amending`. */
  AmendDialog?: ComponentType<{ review: Review; item: ReviewItem; onClose(): void }>;
  /** Without either, an item takes only a note. */
  amending?: {
    Fields: ComponentType<{ view: ReviewView; item: ReviewItem; value: unknown; onChange(amendment: unknown): void }>;
    /** Makes what the fields hold ready to save. */
    tidy(amendment: unknown, item: ReviewItem): unknown;
    /** The item cannot be accepted as it is, so accepting it asks for the amendment first. */
    isNeededBy?(item: ReviewItem): boolean;
    isWide?: boolean;
  };
}
