import { History } from "lucide-react";
import type { ReactNode } from "react";
import { FLAG_LABELS } from "@/lib/engines/audit/flags/finding";
import { stands } from "@/lib/engines/audit/judge/findings";
import type { JudgedFinding } from "@/lib/engines/audit/judgement";
import { plural } from "@/lib/formats/text";
import { MarkedText } from "../diff/marked-text";
import { withoutIndent } from "../review/test-source";
import { ActionButton } from "../ui/action-button";
import { Badge } from "../ui/badge";
import { TextArea } from "../ui/field";
import { FormButton } from "../ui/form-button";
import { InlineCode } from "../ui/inline-code";
import { Section } from "../ui/section";
import { Aside, Code } from "../ui/text";
import type { AuditActions } from "./actions";
import { Verdict } from "./verdicts";

interface FlagProps {
  finding: JudgedFinding;
  actions: AuditActions | null;
}

const SIDES = {
  before: ["Before", "It was not there."],
  after: ["After", "It is gone."],
} as const;

function Side({ as, text, other }: { as: keyof typeof SIDES; text: string; other: string }): ReactNode {
  const [label, absence] = SIDES[as];
  return (
    <div className="min-w-0 space-y-0.5 px-3 py-2">
      <Aside>{label}</Aside>
      {text ? (
        <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">
          <MarkedText text={withoutIndent(text)} against={other || undefined} as="different" />
        </pre>
      ) : (
        <p className="text-muted">{absence}</p>
      )}
    </div>
  );
}

function Waiving({ finding: { fingerprint, waiver, verdict }, actions }: FlagProps): ReactNode {
  if (!actions) return null;
  if (waiver)
    return <ActionButton action={actions.withdrawWaiver.bind(null, fingerprint)}>Withdraw waiver</ActionButton>;
  if (verdict === "NOTE") return null;
  return (
    <FormButton
      label="Waive"
      title="Waive this red flag"
      description="It stops counting against any audit of this repository, until the flagged text changes again."
      submit="Waive it"
      action={actions.waive.bind(null, fingerprint)}
    >
      <TextArea
        label="Why is it acceptable?"
        hint="Shown with your name wherever the flag is."
        name="reason"
        required
      />
    </FormButton>
  );
}

function RedFlag({ finding, actions }: FlagProps): ReactNode {
  const { fingerprint, flag, verdict, priority, tags, waiver, file, line, suite, test, before, after } = finding;
  return (
    <article
      id={fingerprint}
      aria-label={`${FLAG_LABELS[flag]}: ${test ?? file}`}
      className="scroll-mt-16 divide-y overflow-hidden rounded-lg border"
    >
      <div className="flex flex-wrap items-start gap-x-3 gap-y-2 bg-panel px-3 py-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-52 space-y-0.5">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            {waiver ? <Badge>Waived</Badge> : <Verdict of={verdict} />}
            <h3 className="font-semibold">{FLAG_LABELS[flag]}</h3>
            <span className="text-muted">
              <Code>{[flag, priority, ...tags].join(" · ")}</Code>
            </span>
          </div>
          <Aside>{[`${file}:${line}`, ...suite, ...(test === null ? [] : [test])].join(" › ")}</Aside>
        </div>
        <Waiving finding={finding} actions={actions} />
      </div>
      <div className="wrap-anywhere space-y-1 px-3 py-2">
        <p>
          <InlineCode text={finding.message} />
        </p>
        {finding.context.length > 0 && (
          <p className="flex gap-1.5 text-warn">
            <History aria-hidden className="mt-0.75 size-3.5 shrink-0" />
            <span className="first-letter:uppercase">
              <InlineCode text={finding.context.join("; ")} />
            </span>
          </p>
        )}
        {waiver && (
          <p>
            <span className="font-medium">Waived by {waiver.by}:</span> {waiver.reason}
          </p>
        )}
      </div>
      {(before || after) && (
        <div className="grid max-md:divide-y md:grid-cols-2 md:divide-x">
          <Side as="before" text={before} other={after} />
          <Side as="after" text={after} other={before} />
        </div>
      )}
    </article>
  );
}

export function RedFlags({
  findings,
  actions,
}: {
  findings: JudgedFinding[];
  actions: AuditActions | null;
}): ReactNode {
  const ordered = (["FAIL", "PARTIAL"] as const).flatMap((level) =>
    findings.filter(({ verdict }) => verdict === level),
  );
  const notes = findings.filter(({ verdict }) => verdict === "NOTE");
  const card = (finding: JudgedFinding): ReactNode => <RedFlag key={finding.fingerprint} {...{ finding, actions }} />;
  const standing = findings.filter(stands).length;
  return (
    <Section
      title="Red flags"
      action={ordered.length > 0 && <Aside>{`${standing} standing, ${ordered.length - standing} waived`}</Aside>}
    >
      {ordered.length === 0 && <p className="text-muted">None was found in what could be compared.</p>}
      {ordered.map(card)}
      {notes.length > 0 && (
        <details className="space-y-2">
          <summary className="text-muted">{plural(notes.length, "note")}, which no verdict rests on</summary>
          {notes.map(card)}
        </details>
      )}
    </Section>
  );
}
