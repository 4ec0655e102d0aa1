import { REOPENING_REFUSAL_LABELS } from "@/lib/engines/audit/reopening";
import type { ReopenedStatus } from "@/lib/formats/audit/task-status";
import { plural } from "@/lib/formats/text";
import type { ReopeningAmendment, ReopeningEvidence } from "@/lib/services/reopening/basis";
import type { KindPanel } from "../review/kind-panel";
import { Badge } from "../ui/badge";
import { SelectField } from "../ui/field";
import { InlineCode } from "../ui/inline-code";
import { Link } from "../ui/link";
import { Row, Rows, Section } from "../ui/section";
import { Code } from "../ui/text";

const STATUS_LABELS: Record<ReopenedStatus, string> = { pending: "Pending", in_progress: "In progress" };

const Evidence: KindPanel["Evidence"] = ({ base, item }) => {
  const { audit, reasons, gaps, bugs } = item.evidence as ReopeningEvidence;
  const toAudit = (
    <Link className="link" href={`${base}/audits/${audit}`}>
      Open audit #{audit}
    </Link>
  );
  return (
    <>
      <Section title="Why it is not finished" action={toAudit}>
        <ul className="list-disc space-y-1 pl-5">
          {reasons.map((reason) => (
            <li key={reason}>
              <InlineCode text={reason} />
            </li>
          ))}
        </ul>
      </Section>
      {gaps.length > 0 && (
        <Section title="Criteria without a strict test">
          <Rows>
            {gaps.map(({ criterion, verdict, reason }) => (
              <Row
                key={criterion}
                end={
                  <Badge tone={verdict === "weak" ? "warn" : "bad"}>{verdict === "weak" ? "Weak" : "Missing"}</Badge>
                }
              >
                <p>
                  <InlineCode text={criterion} />
                </p>
                <p className="text-muted text-xs">
                  <InlineCode text={reason} />
                </p>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <Section title="Bugs to file">
        <Rows>
          {bugs.map(({ id, title, severity }) => (
            <Row key={id} end={<span className="text-muted">{severity}</span>}>
              <Code>{id}</Code> {title}
            </Row>
          ))}
        </Rows>
      </Section>
    </>
  );
};

export const reopeningPanel: KindPanel = {
  refusalLabels: REOPENING_REFUSAL_LABELS,
  summarize(item) {
    const { task, reasons } = item.evidence as ReopeningEvidence;
    const reason = `This ${task.priority} task is declared completed. The audit has ${plural(reasons.length, "objection")}.`;
    return { reason };
  },
  Evidence,
  amending: {
    tidy: (amendment) => amendment,
    Fields: ({ value, onChange }) => (
      <SelectField
        label="New status"
        options={STATUS_LABELS}
        value={(value as ReopeningAmendment).status ?? "pending"}
        onChange={({ target }) => onChange({ status: target.value })}
      />
    ),
  },
};
