"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import type { Upload } from "@/lib/services/intake/store-reports";
import { TextField } from "../ui/field";
import { DropZone } from "./drop-zone";
import { type HandedFiles, handOver, useHandedFiles } from "./handed-files";
import { Receipts } from "./receipts";
import { RepositoryChoice } from "./repository-choice";
import { UploadStatus } from "./upload-status";
import { useUpload } from "./use-upload";

export function ReportForm({ base, repositories }: { base: string; repositories: string[] }): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const details = useRef<HTMLFormElement>(null);
  const uploader = useUpload();
  const [upload, setUpload] = useState<Upload | null>(null);

  async function send({ files, fields }: HandedFiles): Promise<void> {
    setUpload(null);
    setUpload(await uploader.send<Upload>(`${base}/runs/add/files`, fields, files));
  }
  useHandedFiles(send);

  function take(files: File[]): void {
    const fields = Object.fromEntries(new FormData(details.current ?? undefined)) as Record<string, string>;
    const isCsv = files.length === 1 && /\.[ct]sv$/i.test(files[0]?.name ?? "");
    // On an empty page, the first run would take the place of this form and its receipts.
    const page = `${base}/runs/${isCsv ? "import" : "add"}`;
    if (page === path) return void send({ files, fields });
    handOver({ files, fields });
    router.push(page);
  }

  return (
    <div className="space-y-4">
      <form ref={details} aria-label="Details of the run" className="space-y-1.5">
        <div className="grid grid-cols-2 gap-3 md:grid-cols-4">
          <RepositoryChoice names={repositories} className="col-span-full" />
          <TextField label="Commit" name="commit" placeholder="Optional" autoComplete="off" spellCheck={false} />
          <TextField label="Branch" name="branch" placeholder="The default" spellCheck={false} />
          <TextField label="Job" name="job" placeholder="Optional" />
          <TextField label="Attempt" name="attempt" placeholder="1" inputMode="numeric" autoComplete="off" />
        </div>
        <p className="text-muted text-xs">
          Fill these in before you drop the files. With a commit, Winnow can tell a flaky test from a broken one.
        </p>
      </form>
      <DropZone
        multiple
        label="Drop a run's reports here, or choose files"
        hint="JUnit XML, CTRF, Jest, Vitest, Playwright, go test, mutation and coverage reports, also in gzip or zip"
        disabled={uploader.progress !== null}
        onFiles={take}
      />
      <UploadStatus uploader={uploader} />
      {upload && <Receipts base={base} upload={upload} />}
    </div>
  );
}
