import type { ReactNode } from "react";
import type { HandoffEntry, HandoffSection } from "@/lib/formats/handoff";
import type { CommandView } from "@/lib/services/diagnosis/view";
import { CommandDetail } from "../../diagnosis/attempts";
import { Badge } from "../../ui/badge";
import { Link } from "../../ui/link";
import { Row, Rows, Section } from "../../ui/section";

const SHOWN = 8;

interface LogProps {
  /** Of the handoff. */
  path: string;
  opened: CommandView | null;
}

function Entry({
  entry: { text, facts = [], verdict, logId },
  path,
  opened,
}: LogProps & { entry: HandoffEntry }): ReactNode {
  const isOpen = !!opened && opened.id === logId;
  return (
    <Row>
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className={facts.length > 0 ? "font-medium" : undefined}>{text}</span>
        {verdict && <Badge tone={verdict.isGood ? "good" : "bad"}>{verdict.label}</Badge>}
        {logId && (
          <Link className="link ml-auto" scroll={false} href={isOpen ? path : `${path}?log=${logId}`}>
            {isOpen ? "Hide log" : "Log"}
          </Link>
        )}
      </p>
      {facts.map(
        ([label, fact]) =>
          fact && (
            <p key={`${label} ${fact}`} className="mt-0.5 whitespace-pre-line text-xs">
              <span className="text-muted">{label}:</span> {fact}
            </p>
          ),
      )}
      {isOpen && <CommandDetail command={opened} />}
    </Row>
  );
}

export function HandoffPart({
  section: { title, none, entries },
  ...log
}: LogProps & { section: HandoffSection }): ReactNode {
  // Logs stay in sight, since the last is the one that matters.
  const shown = entries.length > SHOWN + 2 && !entries.some(({ logId }) => logId) ? SHOWN : entries.length;
  // biome-ignore lint/suspicious/noArrayIndexKey: two entries may read the same, and none ever moves
  const rows = entries.map((entry, index) => <Entry key={index} entry={entry} {...log} />);
  return (
    <Section title={title} lead={entries.length === 0 && none}>
      {entries.length > 0 && <Rows>{rows.slice(0, shown)}</Rows>}
      {entries.length > shown && (
        <details className="space-y-2">
          <summary className="cursor-pointer text-muted">{entries.length - shown} more</summary>
          <Rows>{rows.slice(shown)}</Rows>
        </details>
      )}
    </Section>
  );
}
