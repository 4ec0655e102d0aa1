import { RESTORE_REFUSAL_LABELS } from "@/lib/engines/restore/refusals";
import { shortCommit } from "@/lib/formats/ids";
import type { RestoreEvidence } from "@/lib/services/restore/kind";
import type { KindPanel } from "../review/kind-panel";
import { TestSource } from "../review/test-source";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Facts, Section } from "../ui/section";
import { Code } from "../ui/text";
import { Time } from "../ui/time";

const Evidence: KindPanel["Evidence"] = ({ base, item }) => {
  const { test, source, warnings, removal, retirement } = item.evidence as RestoreEvidence;
  return (
    <>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <Section title={source ? "The test, as it was" : "The test"}>
        <TestSource test={test} source={source} />
      </Section>
      {removal && (
        <Section title="Its removal">
          <Facts
            of={{
              Commit: (
                <>
                  <Code>{shortCommit(removal.commit)}</Code> {removal.subject}
                </>
              ),
              When: <Time of={removal.date} />,
              By: removal.author,
              Why: retirement?.reason,
              "Approved by": retirement?.approvedBy.join(", ") || null,
              Record: retirement && (
                <Link className="link" href={`${base}/deliveries/${retirement.deliveryId}`}>
                  The pull request
                </Link>
              ),
            }}
          />
        </Section>
      )}
    </>
  );
};

export const restorePanel: KindPanel = {
  refusalLabels: RESTORE_REFUSAL_LABELS,
  summarize: (item) => ({ reason: (item.evidence as RestoreEvidence).reason || "Brings back a test that was removed" }),
  Evidence,
};
