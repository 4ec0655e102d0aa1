import type { ReactNode } from "react";
import { KIND_LABELS } from "@/lib/engines/curation/labels";
import type { Overview } from "@/lib/services/workspaces/overview";
import { Meter } from "../charts/meter";
import { NameLink } from "../ui/text";

export function CandidateKinds({ base, kinds }: { base: string; kinds: Overview["candidatesByKind"] }): ReactNode {
  if (kinds.length === 0) return <p className="text-muted">Nothing could go at the moment.</p>;
  const most = Math.max(...kinds.map(({ count }) => count));
  return (
    <ul className="space-y-2">
      {kinds.map(({ kind, count }) => (
        <li key={kind} className="grid grid-cols-[9rem_1fr_2.5rem] items-center gap-2">
          <NameLink className="font-normal" href={`${base}/candidates?kind=${kind}`}>
            {KIND_LABELS[kind]}
          </NameLink>
          <Meter share={count / most} />
          <span className="text-right tabular-nums">{count}</span>
        </li>
      ))}
    </ul>
  );
}
