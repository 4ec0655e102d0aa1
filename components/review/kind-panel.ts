import type { ComponentType } from "react";
import type { ReviewItem } from "@/lib/services/proposals/view";

/** What a kind of proposal adds to the review screen. */
export interface KindPanel {
  refusalLabels: Record<string, string>;
  summarize(item: ReviewItem): { machineName?: string; reason: string };
  Evidence: ComponentType<{ base: string; item: ReviewItem }>;
  /** Without it, an item takes only a note. */
  amending?: {
    Fields: ComponentType<{ item: ReviewItem; value: unknown; onChange(amendment: unknown): void }>;
    /** Makes what the fields hold ready to save. */
    tidy(amendment: unknown): unknown;
  };
}
