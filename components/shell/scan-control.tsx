"use client";

import { RefreshCw, X } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "../ui/action-button";
import { Spinner } from "../ui/spinner";
import { Time } from "../ui/time";
import type { ActionResult } from "../ui/use-action";
import { usePulse } from "./pulse";

export interface ScanActions {
  start(): Promise<ActionResult>;
  cancel(): Promise<ActionResult>;
}

/** `actions` is null for someone who may not scan. */
export function ScanControl({ actions }: { actions: ScanActions | null }): ReactNode {
  const { progress, last } = usePulse().pulse?.scan ?? {};
  const label = progress ? "Cancel the scan" : "Scan now";
  return (
    <div className="flex min-h-8 items-center gap-2 pl-2 text-muted text-xs">
      <p aria-live="polite" className="flex min-w-0 flex-1 items-center gap-1.5">
        {progress && <Spinner />}
        <span className="truncate">
          {progress ??
            (last ? (
              <>
                Scanned <Time of={last.finishedAt} />
              </>
            ) : (
              "Not scanned yet"
            ))}
        </span>
      </p>
      {actions && (
        <ActionButton
          variant="quiet"
          reportsInDialog
          aria-label={label}
          title={label}
          action={progress ? actions.cancel : actions.start}
        >
          {progress ? <X /> : <RefreshCw />}
        </ActionButton>
      )}
    </div>
  );
}
