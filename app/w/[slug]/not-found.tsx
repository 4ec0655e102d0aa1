import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  return <EmptyState title="Nothing here">It does not exist, or the latest scan no longer finds it.</EmptyState>;
}
