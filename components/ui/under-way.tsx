import type { ReactNode } from "react";
import { Spinner } from "./spinner";

/** What long work is doing now. `children` cancel it. */
export function UnderWay({ progress, children }: { progress: string | null; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-lg border bg-panel px-3 py-2">
      <p role="status" className="wrap-anywhere flex min-w-0 flex-1 basis-48 items-center gap-2">
        <Spinner /> {progress ?? "Waiting to start"}
      </p>
      {children}
    </div>
  );
}
