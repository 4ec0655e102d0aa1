import type { ReactNode } from "react";
import { formatBytes } from "@/lib/formats/figures";
import { Meter } from "../charts/meter";
import { Button } from "../ui/button";
import { Callout } from "../ui/callout";
import { Spinner } from "../ui/spinner";
import type { Uploader } from "./use-upload";

export function UploadStatus({ uploader: { progress, problem, cancel } }: { uploader: Uploader }): ReactNode {
  if (problem) {
    return (
      <Callout tone="bad" role="alert">
        <p>{problem}</p>
      </Callout>
    );
  }
  if (!progress) return null;
  const { sent, total } = progress;
  return (
    <div className="flex items-center gap-3 rounded-lg border px-3 py-2">
      <Spinner />
      <div className="min-w-0 flex-1 space-y-1">
        <p className="tabular-nums">
          <span role="status">{sent < total ? "Sending" : "Reading…"}</span>
          {sent < total && ` ${formatBytes(sent)} of ${formatBytes(total)}`}
        </p>
        <Meter share={sent / total} />
      </div>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}
