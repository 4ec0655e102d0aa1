"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { type Mapping, mappingFor, type Preview } from "@/lib/formats/history-csv/mapping";
import { plural } from "@/lib/formats/text";
import type { HistoryImport } from "@/lib/services/intake/import-history";
import { Button } from "../ui/button";
import { TextField } from "../ui/field";
import { DropZone } from "./drop-zone";
import { useHandedFiles } from "./handed-files";
import { ImportReceipt } from "./import-receipt";
import { ColumnChoices, OutcomeChoices, whatIsMissing } from "./mapping-fields";
import { RepositoryChoice } from "./repository-choice";
import { SampleRows } from "./sample-rows";
import { UploadStatus } from "./upload-status";
import { useUpload } from "./use-upload";

interface Draft {
  file: File;
  preview: Preview;
  mapping: Mapping;
}

export function ImportForm({ base, repositories }: { base: string; repositories: string[] }): ReactNode {
  const uploader = useUpload();
  const [draft, setDraft] = useState<Draft | null>(null);
  const [imported, setImported] = useState<HistoryImport | null>(null);
  const isBusy = uploader.progress !== null;

  async function open([file]: File[]): Promise<void> {
    if (!file) return;
    setDraft(null);
    setImported(null);
    const preview = await uploader.send<Preview>(`${base}/runs/import/preview`, {}, [file]);
    setDraft(preview && { file, preview, mapping: mappingFor(preview) });
  }
  useHandedFiles(({ files }) => open(files));

  async function submit(event: FormEvent<HTMLFormElement>, { file, mapping }: Draft): Promise<void> {
    event.preventDefault();
    const details = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    const fields = { ...details, mapping: JSON.stringify(mapping) };
    const receipt = await uploader.send<HistoryImport>(`${base}/runs/import/file`, fields, [file]);
    setImported(receipt);
    if (receipt) setDraft(null);
  }

  const choices = draft && { ...draft, onChange: (mapping: Mapping) => setDraft({ ...draft, mapping }) };
  const missing = draft && whatIsMissing(draft);
  return (
    <>
      <DropZone
        label={draft?.file.name ?? "Drop a CSV file here, or choose one"}
        hint={draft ? "Drop or choose another" : "One row for each result, with columns for its run, test and outcome"}
        disabled={isBusy}
        onFiles={open}
      />
      {!choices && <UploadStatus uploader={uploader} />}
      {imported && <ImportReceipt base={base} of={imported} />}
      {choices && (
        <form className="space-y-6" onSubmit={(event) => submit(event, choices)}>
          <ColumnChoices {...choices} />
          <OutcomeChoices {...choices} />
          <SampleRows {...choices} />
          <div className="grid gap-3 md:grid-cols-2">
            <RepositoryChoice names={repositories} required />
            <TextField
              label="Job"
              name="job"
              placeholder="Optional"
              hint="Keeps apart files whose runs have the same names."
            />
          </div>
          <UploadStatus uploader={uploader} />
          <div className="flex flex-wrap items-center gap-3">
            <Button type="submit" variant="primary" disabled={isBusy || missing !== null}>
              Import {plural(choices.preview.rows, "row")}
            </Button>
            <span className="text-muted">{missing}</span>
          </div>
        </form>
      )}
    </>
  );
}
