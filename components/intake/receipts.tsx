import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { FileOutcome, Upload } from "@/lib/services/intake/store-reports";
import { Receipt } from "../health/receipt";
import { Badge, type Tone } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { Row, Rows, Section } from "../ui/section";

/** What needs a look comes first. */
const STATUSES: Record<FileOutcome["status"], [label: string, tone: Tone]> = {
  refused: ["Refused", "bad"],
  stored: ["Stored", "good"],
  duplicate: ["Already there", "neutral"],
  skipped: ["Skipped", "neutral"],
};
const MOST_SHOWN = 100;

export function Receipts({ base, upload: { run, files } }: { base: string; upload: Upload }): ReactNode {
  const groups = Object.entries(STATUSES)
    .map(([status, [label]]) => ({ label, files: files.filter((file) => file.status === status) }))
    .filter((group) => group.files.length > 0);
  const shown = groups.flatMap((group) => group.files).slice(0, MOST_SHOWN);
  const link = run && (
    <ButtonLink variant="primary" href={`${base}/runs/${run.number}`}>
      Open run #{run.number}
    </ButtonLink>
  );
  return (
    <Section title="Receipts" action={link}>
      <p role="status" className="text-muted">
        {groups.map((group) => `${plural(group.files.length, "file")} ${group.label.toLowerCase()}`).join(", ")}.
        {files.length > shown.length && ` These are the first ${shown.length}.`}
      </p>
      <Rows>
        {[...shown.entries()].map(([position, file]) => (
          <Row key={position} end={<Badge tone={STATUSES[file.status][1]}>{STATUSES[file.status][0]}</Badge>}>
            {"summary" in file ? (
              <Receipt fileName={file.fileName} summary={file.summary} />
            ) : (
              <>
                <span className="font-medium">{file.fileName}</span>
                <span className="block">{file.reason}</span>
              </>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
