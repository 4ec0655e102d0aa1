import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { shortCommit } from "@/lib/formats/ids";
import { DropZone } from "../../intake/drop-zone";
import { UploadStatus } from "../../intake/upload-status";
import { useUpload } from "../../intake/use-upload";
import type { PanelProps } from "../../review/kind-panel";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";

function ImportDialog({ base, review: { view }, onClose }: Omit<PanelProps, "goTo"> & { onClose(): void }): ReactNode {
  const router = useRouter();
  const uploader = useUpload();
  async function send(files: File[]): Promise<void> {
    if (!(await uploader.send(`${base}/proposals/${view.number}/mutation-report`, {}, files.slice(0, 1)))) return;
    router.refresh();
    onClose();
  }
  return (
    <Dialog
      title="Import a mutation report"
      description={`For any language, made on commit ${shortCommit(view.base.code ?? "")}. It proves most when it records every test that kills a mutant, and not only the first.`}
      onClose={onClose}
    >
      <DropZone
        label="Drop the report here, or choose a file"
        hint="JSON in the mutation-testing schema, also in gzip or zip"
        disabled={uploader.progress !== null}
        onFiles={send}
      />
      <UploadStatus uploader={uploader} />
    </Dialog>
  );
}

export function ImportReport(props: Omit<PanelProps, "goTo">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Import a report</Button>
      {isOpen && <ImportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
