import { Check as CheckIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Check } from "@/lib/services/delivery/merge-checks";

export function Checks({ checks }: { checks: Check[] }): ReactNode {
  return (
    <ul className="grid gap-1.5 sm:grid-cols-2">
      {checks.map(({ label, failure }) => (
        <li key={label} className="flex gap-2">
          {failure ? (
            <X aria-label="Failed" className="mt-0.5 size-4 shrink-0 text-bad" />
          ) : (
            <CheckIcon aria-label="Passed" className="mt-0.5 size-4 shrink-0 text-good" />
          )}
          <span className="wrap-anywhere">
            {label}
            {failure && <span className="block text-bad">{failure}</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}
