import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { groupBy } from "@/lib/engines/collections";
import type { EvidenceFile } from "@/lib/engines/verification/model";
import { formatBytes } from "@/lib/formats/figures";
import { fileNameOf } from "@/lib/formats/file-paths";
import type { StoredEvidence } from "@/lib/services/verification/evidence";
import { EmptyState } from "../ui/empty-state";
import { Row, Rows } from "../ui/section";
import { Code, NameLink } from "../ui/text";
import { roundName } from "./marks";
import { cyclePath, evidencePath } from "./paths";
import type { CycleScreen } from "./screen";

export type OpenEvidence = StoredEvidence & { path: string };

const MOST_BYTES_SHOWN = 200_000;

/** Runs of what was sent or run, and of a reply's headers. */
const MARKED = /((?:^[>$] .*\n)+|(?:^< [a-z-]+: .*\n)+)/m;

function Transcript({ text }: { text: string }): ReactNode {
  return text.split(MARKED).map((part, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a run has nothing but its place to tell it from its like.
      <span key={index} className={part.startsWith("<") ? "text-muted" : "text-accent"}>
        {part}
      </span>
    ) : (
      part
    ),
  );
}

function Contents({ file: { path, mediaType, content }, href }: { file: OpenEvidence; href: string }): ReactNode {
  if (mediaType.startsWith("image/"))
    // biome-ignore lint/performance/noImgElement: it needs the session's cookie, and must be shown as it was kept.
    return <img src={href} alt={`The screenshot ${path}`} className="mx-auto max-w-full" />;
  if (!mediaType.startsWith("text/")) return <p className="p-3 text-muted">This is neither text nor a picture.</p>;
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap p-3 font-mono text-xs leading-5">
      <Transcript text={content.toString("utf8", 0, MOST_BYTES_SHOWN)} />
      {content.length > MOST_BYTES_SHOWN && "\n[Download the file for the rest.]"}
    </pre>
  );
}

export function Evidence({ base, number, file }: CycleScreen & { file: OpenEvidence }): ReactNode {
  const href = evidencePath(base, number, file.path);
  return (
    <figure className="overflow-hidden rounded-lg border">
      <figcaption className="flex items-center justify-between gap-3 border-b bg-panel px-3 py-1.5">
        <Code>{file.path}</Code>
        <a
          download={fileNameOf(file.path)}
          href={href}
          className="flex min-h-6 shrink-0 items-center gap-1.5 text-muted text-xs tabular-nums hover:text-ink"
        >
          <Download aria-label="Download" className="size-3.5" /> {formatBytes(file.content.length)}
        </a>
      </figcaption>
      <Contents file={file} href={href} />
    </figure>
  );
}

export function EvidenceLinks({ base, number, files }: CycleScreen & { files: EvidenceFile[] }): ReactNode {
  return (
    <Rows>
      {files.map(({ path, of, bytes }) => (
        <Row key={path} end={<span className="text-muted text-xs tabular-nums">{formatBytes(bytes)}</span>}>
          <NameLink href={cyclePath(base, number, { evidence: path })}>{of}</NameLink>{" "}
          <span className="ml-1 text-muted">
            <Code>{path}</Code>
          </span>
        </Row>
      ))}
    </Rows>
  );
}

export function EvidenceList({ files, ...screen }: CycleScreen & { files: EvidenceFile[] }): ReactNode {
  if (files.length === 0)
    return <EmptyState title="Nothing has been run">Each command and scenario leaves a file here.</EmptyState>;
  const rounds = [...groupBy(files, ({ round }) => round)].sort(([one], [other]) => other - one);
  return rounds.map(([round, ofRound], index) => (
    <details key={round} open={index === 0} className="space-y-2">
      <summary className="font-semibold">
        {roundName(round)} <span className="font-normal text-muted">{ofRound.length}</span>
      </summary>
      <EvidenceLinks {...screen} files={ofRound} />
    </details>
  ));
}
